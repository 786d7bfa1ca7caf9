package dev.porthole.operator.gateway.callers;

/**
 * What a caller shows of who it is. It goes to the operator, and to no pod.
 *
 * @param namespace for an OAuth token, whose audience is one namespace's MCP route; else empty
 */
public record Proof(Kind kind, String token, String namespace) {
    public enum Kind {
        /** A token for the API server, or for the audience porthole. */
        KUBERNETES,
        /** URLs end up in logs, so a token in one must be of no use at the API server. */
        KUBERNETES_IN_URL,
        /** The cookie of a person who has signed in. */
        SIGN_IN,
        OAUTH
    }

    public Proof(Kind kind, String token) {
        this(kind, token, "");
    }

    @Override
    public String toString() {
        return "Proof[" + kind + "]";
    }
}
