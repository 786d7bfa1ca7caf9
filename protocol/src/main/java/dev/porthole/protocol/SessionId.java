package dev.porthole.protocol;

/** Which session a pod serves. The UID tells a session from an earlier one of the same name. */
public record SessionId(String namespace, String name, String uid) {
    public String basePath() {
        return "/sessions/" + namespace + "/" + name;
    }

    /** On the origin of the gateway's own routes: the page at which a person signs in to take over. */
    public String takeoverPath() {
        return "/takeover/" + namespace + "/" + name;
    }
}
