package dev.porthole.operator.settings;

import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.porthole.operator.api.PodOptions;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The file that the chart renders from its values, which its schema has checked.
 *
 * @param watchNamespaces empty for all
 * @param seccompProfile the path, under the kubelet's seccomp folder, of the profile for Chromium's sandbox
 * @param extraCertificates authorities that browsers trust, as DER in base64
 * @param networkPolicy of the browsers in each namespace; null for none
 */
public record Settings(
        String agentImage,
        Neko neko,
        String imagePullPolicy,
        List<LocalObjectReference> imagePullSecrets,
        PodOptions.Resources defaultResources,
        boolean defaultPrivateNetworks,
        PodSecurityContext securityContext,
        Routing routing,
        Limits limits,
        Defaults defaults,
        Set<String> watchNamespaces,
        String seccompProfile,
        List<String> extraCertificates,
        @Nullable NetworkPolicySpec networkPolicy) {

    /** @param iceServersSecret empty for none */
    public record Neko(String image, String iceServersSecret) {}

    /** @throws IllegalArgumentException for a value that the schema cannot check, in words for whoever set it */
    public static Settings parse(byte[] json) throws IOException {
        try {
            return JsonMapper.builder().build().readValue(json, Settings.class);
        } catch (ValueInstantiationException e) {
            if (e.getCause() instanceof IllegalArgumentException refusal) {
                throw refusal;
            }
            throw e;
        }
    }
}
