package dev.porthole.operator.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** As much of an API server as the gateway's own routes ask. A token is its user's name, unless it is a stranger's, and only robot has rights. */
final class FixtureApi implements AutoCloseable {
    /** UIDs by name. A new session's is its name. */
    final Map<String, String> sessions = new ConcurrentHashMap<>();

    /** Each that a creation or a patch has asked for. */
    final List<String> ttls = new CopyOnWriteArrayList<>();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    FixtureApi() throws IOException {
        server.createContext("/", this::serve);
        server.start();
    }

    Config config() {
        Config config = Config.empty();
        config.setMasterUrl("http://127.0.0.1:" + server.getAddress().getPort() + "/");
        config.setHttp2Disable(true);
        return config;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        JsonNode body = new JsonMapper().readTree(exchange.getRequestBody());
        ttls.addAll(body.findValuesAsText("ttl"));
        String last = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
        String answer = switch (last) {
            case "tokenreviews" ->
                "{'status': {'authenticated': %s, 'audiences': ['porthole'], 'user': {'username': '%s'}}}"
                        .formatted(
                                !body.at("/spec/token").asText().startsWith("stranger"),
                                body.at("/spec/token").asText());
            case "subjectaccessreviews" ->
                "{'status': {'allowed': %s}}"
                        .formatted(body.at("/spec/user").asText().equals("robot"));
            case "browsersessions" -> {
                String name = body.at("/metadata/name").asText();
                sessions.put(name, name);
                yield session(name, name);
            }
            default ->
                session(
                        last,
                        exchange.getRequestMethod().equals("DELETE") ? sessions.remove(last) : sessions.get(last));
        };
        try (exchange) {
            exchange.sendResponseHeaders(answer.isEmpty() ? 404 : 200, 0);
            exchange.getResponseBody().write(answer.replace('\'', '"').getBytes(UTF_8));
        }
    }

    private static String session(String name, String uid) {
        return uid == null
                ? ""
                : "{'apiVersion': 'porthole.dev/v1', 'kind': 'BrowserSession', 'metadata': {'namespace': 'team', 'name': '%s', 'uid': '%s'}}"
                        .formatted(name, uid);
    }
}
