package dev.porthole.agent.human.neko;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.support.schema.Json;
import java.util.List;
import java.util.Map;

/** Neko's configuration file. Every setting has its reason. */
final class NekoConfig {
    private NekoConfig() {}

    static ObjectNode of(
            Launch launch, String display, NekoSettings settings, int port, Map<NekoRole, String> passwords) {
        ObjectNode config = Json.object();
        // Version 2's routes and its input channel stay closed.
        put(config, "legacy", false);
        // At level info it prints the TURN password.
        put(config, "log.level", "warn");
        put(config, "log.nocolor", true);
        put(config, "server.bind", "127.0.0.1:" + port);
        put(config, "server.metrics", false);
        put(config, "session.cookie.enabled", false);
        put(config, "session.implicit_hosting", true);
        put(config, "chat.enabled", false);

        put(config, "member.provider", "multiuser");
        for (NekoRole role : NekoRole.values()) {
            put(config, "member.multiuser." + role.account() + "_password", requireNonNull(passwords.get(role)));
            put(config, "member.multiuser." + role.account() + "_profile", role.profile());
        }

        put(config, "desktop.display", display);
        put(config, "desktop.screen", launch.displayWidth() + "x" + launch.displayHeight() + "@25");
        // Xvfb has no input driver of Neko's, and no window manager.
        put(config, "desktop.input.enabled", false);
        put(config, "desktop.unminimize", false);
        put(config, "desktop.upload_drop", false);
        put(config, "capture.video.display", display);
        put(config, "capture.microphone.enabled", false);

        put(config, "webrtc.udpmux", settings.mediaPort());
        // Otherwise it asks a public service for its address.
        put(config, "webrtc.ip_retrieval_url", "");
        // With no server to ask, it only answers viewers and sends nothing first.
        boolean alone = settings.iceServers().isEmpty();
        put(config, "webrtc.icelite", alone);
        put(config, "webrtc.iceservers.frontend", settings.iceServers());
        // When both lists are empty it adds a public STUN server. An entry with no address prevents that.
        put(config, "webrtc.iceservers.backend", alone ? List.of(Map.of("urls", List.of())) : settings.iceServers());
        return config;
    }

    private static void put(ObjectNode config, String key, Object value) {
        int last = key.lastIndexOf('.');
        ObjectNode parent = last < 0
                ? config
                : config.withObject("/" + key.substring(0, last).replace('.', '/'));
        parent.putPOJO(key.substring(last + 1), value);
    }
}
