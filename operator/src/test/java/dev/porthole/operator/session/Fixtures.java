package dev.porthole.operator.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.settings.Routing;
import dev.porthole.operator.settings.Settings;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;

public final class Fixtures {
    public static final KubernetesSerialization YAML = new KubernetesSerialization();
    static final String TOKEN = "ph_" + "a".repeat(43);
    public static final Instant NOW = Instant.parse("2026-01-01T01:00:00Z");
    static final Settings SETTINGS =
            YAML.unmarshal(Fixtures.class.getResourceAsStream("/settings.yaml"), Settings.class);
    public static final BrowserPod PODS = new BrowserPod(SETTINGS, "OPERATOR-KEY");

    private Fixtures() {}

    static BrowserSession session(String name, String uid, String spec) {
        return YAML.unmarshal(
                "metadata: {name: %s, namespace: shop, uid: %s, generation: 1, creationTimestamp: '2026-01-01T00:00:00Z'}\nspec: %s"
                        .formatted(name, uid, spec),
                BrowserSession.class);
    }

    public static BrowserPool pool(String spec) {
        return YAML.unmarshal(
                "metadata: {name: ci, namespace: shop, uid: pool-1, generation: 1}\nspec: " + spec, BrowserPool.class);
    }

    /** A running pod of the pool, as the API server would give it. */
    public static Pod spare(BrowserPool pool, String name, int ageSeconds) {
        Pod pod = PODS.spare(pool, name);
        pod.getMetadata().setUid(name);
        pod.getMetadata().setResourceVersion("7");
        pod.getMetadata().setCreationTimestamp(NOW.minusSeconds(ageSeconds).toString());
        pod.setStatus(new PodStatusBuilder()
                .withPhase("Running")
                .withPodIP("127.0.0.1")
                .build());
        return pod;
    }

    /** The usual settings, with these on top. */
    static BrowserPod pods(String yaml) {
        try {
            YAMLMapper mapper = new YAMLMapper();
            JsonNode merged = mapper.readerForUpdating(mapper.readTree(
                            Fixtures.class.getResource("/settings.yaml").openStream()))
                    .readValue(yaml);
            return new BrowserPod(YAML.convertValue(merged, Settings.class), PODS.operatorKey());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Routing routing(String publicUrl, Routing.Kind kind) {
        return new Routing(
                publicUrl,
                kind,
                Routing.Mode.PER_SESSION,
                SETTINGS.routing().settleMillis(),
                SETTINGS.routing().ingress(),
                SETTINGS.routing().httpRoute());
    }
}
