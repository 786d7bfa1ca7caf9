package dev.porthole.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.porthole.operator.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What helm template makes of the chart. It needs no cluster. */
record Rendered(String text, List<JsonNode> objects) {
    static Rendered of(String values) throws IOException {
        return of(template(values));
    }

    static Rendered of(Command helm) throws IOException {
        String text = helm.succeeded();
        return new Rendered(
                text,
                new YAMLMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(text)
                        .readAll());
    }

    Stream<JsonNode> all(String kind) {
        return objects.stream().filter(it -> it.path("kind").asText().equals(kind));
    }

    JsonNode one(String kind, String name) {
        return all(kind)
                .filter(it -> it.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    Settings settings() throws IOException {
        return Settings.parse(
                one("ConfigMap", "porthole-operator")
                        .at("/data/settings.json")
                        .asText()
                        .getBytes(UTF_8),
                Map.of("PORTHOLE_PROXY_USERNAME", "me", "PORTHOLE_PROXY_PASSWORD", "p@ss\n"));
    }

    static Command template(String values) {
        return template("porthole", "system", values);
    }

    static Command template(String release, String namespace, String values) {
        Command.need(Command.exists("helm"), "helm is not on the PATH: run hack/dev test unit");
        return Command.run(
                Map.of("KUBECONFIG", "/dev/null"),
                values,
                List.of("helm", "template", release, "../helm/porthole", "--namespace=" + namespace, "--values=-"));
    }
}
