package dev.porthole.agent.human.neko;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.PodContract;
import java.util.List;
import java.util.Map;

/**
 * How viewers reach Neko's video.
 *
 * @param mediaPort its UDP port; 0 for a free one
 */
public record NekoSettings(int mediaPort, List<IceServer> iceServers) {
    public record IceServer(List<String> urls, String username, String credential) {
        @Override
        public String toString() {
            return "IceServer" + urls;
        }
    }

    public static NekoSettings of(Map<String, String> environment) {
        String port = environment.getOrDefault(PodContract.ENV_MEDIA_PORT, "0");
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            throw ProblemKind.START_FAILED.because(PodContract.ENV_MEDIA_PORT + " must be from 0 to 65535.");
        }
        return new NekoSettings(
                Integer.parseInt(port), iceServers(environment.getOrDefault(PodContract.ENV_ICE_SERVERS, "[]")));
    }

    private static List<IceServer> iceServers(String json) {
        JsonNode list;
        try {
            list = Json.parse(json.getBytes(UTF_8));
        } catch (Problem malformed) {
            // The parser's message would quote the text, which holds passwords.
            throw refusal("it is not JSON");
        }
        if (!list.isArray()) {
            throw refusal("it is not a list");
        }
        return list.valueStream().map(NekoSettings::iceServer).toList();
    }

    private static IceServer iceServer(JsonNode entry) {
        JsonNode given = entry.path("urls");
        List<String> urls =
                given.isArray() ? given.valueStream().map(JsonNode::asText).toList() : List.of(given.asText());
        if (urls.isEmpty() || !urls.stream().allMatch(url -> url.matches("(stun|turn)s?:[^\\s/@]+"))) {
            throw refusal("'urls' must be stun:, stuns:, turn: or turns: addresses");
        }
        IceServer server = new IceServer(
                urls,
                entry.path("username").asText(""),
                entry.path("credential").asText(""));
        if (urls.stream().anyMatch(url -> url.startsWith("turn"))
                && (server.username.isEmpty() || server.credential.isEmpty())) {
            throw refusal("a TURN server needs 'username' and 'credential'");
        }
        return server;
    }

    private static Problem refusal(String why) {
        return ProblemKind.START_FAILED.because(
                "The ICE servers in " + PodContract.ENV_ICE_SERVERS + " are not usable: " + why
                        + ". Write them as [{\"urls\": [\"turn:HOST:3478\"], \"username\": \"...\", \"credential\": \"...\"}].");
    }
}
