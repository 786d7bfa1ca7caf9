package dev.porthole.operator.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gives Chromium the chart's policies and certificate authorities. They are in the pod itself, so no namespace needs a copy. */
final class BrowserPolicies {
    private static final String ANNOTATION = Labels.PREFIX + "browser-policies";
    private static final String VOLUME = "policies";
    /** It takes the place of the image's own, since of two files that set one policy Chromium reads one. */
    private static final String FILE = "porthole.json";

    private BrowserPolicies() {}

    static boolean installExtensions(Settings settings) {
        return Stream.of("ExtensionInstallForcelist", "ExtensionSettings")
                .anyMatch(settings.defaults().policies()::containsKey);
    }

    static Pod addTo(Pod pod, Settings settings) {
        Map<String, Object> policies = new TreeMap<>(settings.defaults().policies());
        if (!settings.extraCertificates().isEmpty()) {
            extend(policies, "CACertificates", settings.extraCertificates());
        }
        if (policies.isEmpty()) {
            return pod;
        }
        // As in the image: a file:// URL never passes the egress forwarder.
        extend(policies, "URLBlocklist", List.of("file://*"));
        String policy = new String(Wire.write(policies), UTF_8);
        // spotless:off
        return new PodBuilder(pod)
                .editMetadata().addToAnnotations(ANNOTATION, policy).endMetadata()
                .editSpec()
                    .addNewVolume().withName(VOLUME).withNewDownwardAPI()
                        .addNewItem().withPath(FILE)
                            .withNewFieldRef().withFieldPath("metadata.annotations['" + ANNOTATION + "']").endFieldRef()
                        .endItem()
                    .endDownwardAPI().endVolume()
                    .editFirstContainer()
                        // The file alone, so that those of an image built on ours stay in sight.
                        .addNewVolumeMount().withName(VOLUME).withSubPath(FILE).withReadOnly(true)
                            .withMountPath("/etc/chromium/policies/managed/" + FILE)
                        .endVolumeMount()
                    .endContainer()
                .endSpec()
                .build();
        // spotless:on
    }

    private static void extend(Map<String, Object> policies, String name, List<String> more) {
        Stream<?> given = policies.get(name) instanceof List<?> list ? list.stream() : Stream.empty();
        policies.put(name, Stream.concat(more.stream(), given).toList());
    }
}
