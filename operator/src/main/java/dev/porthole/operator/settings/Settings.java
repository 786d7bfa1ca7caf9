package dev.porthole.operator.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.operator.api.PodOptions;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.apps.DaemonSetSpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The file that the chart renders from its values, which its schema has checked.
 *
 * @param watchNamespaces empty for all
 * @param seccompProfile the path, under the kubelet's seccomp folder, of the profile for Chromium's sandbox
 * @param installer of that profile; null for none
 * @param extraCertificates authorities that browsers trust, as DER in base64
 * @param networkPolicy of the browsers in each namespace; null for none
 * @param gateway null while its own routes are off
 * @param archive null for none
 * @param deniedCidrs that browsers may not reach, and so no namespace's webhook either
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
        @Nullable Installer installer,
        List<String> extraCertificates,
        @Nullable NetworkPolicySpec networkPolicy,
        @Nullable Gateway gateway,
        @Nullable Archive archive,
        @Nullable List<String> deniedCidrs) {

    public record Archive(String endpoint, String region, String bucket, String prefix) {}

    /** @param url the origin of its own routes */
    public record Gateway(String url, @Nullable Oidc oidc) {}

    public record Oidc(String issuer, String clientId, String usernameClaim, String groupsClaim, String prefix) {}

    public record Installer(String namespace, DaemonSetSpec spec) {}

    /** @param iceServersSecret empty for none */
    public record Neko(String image, String iceServersSecret) {}

    /**
     * The page to which a model's link sends a person. Where people do not sign in, only an MCP browser's link goes there:
     * any other's goes to the session's own view, which takes the session's tokens.
     */
    public Optional<String> takeoverUrl(SessionId session, boolean onDemand) {
        return Optional.ofNullable(gateway)
                .filter(it -> onDemand || it.oidc != null)
                .map(it -> it.url + session.takeoverPath());
    }

    /**
     * @param environment has the imposed proxy's credentials, which no ConfigMap should
     * @throws IllegalArgumentException for a value that the schema cannot check, in words for whoever set it
     */
    public static Settings parse(byte[] json, Map<String, String> environment) throws IOException {
        try {
            JsonMapper mapper = JsonMapper.builder().build();
            JsonNode tree = mapper.readTree(json);
            if (tree.at("/limits/egress/proxy") instanceof ObjectNode proxy) {
                for (String field : List.of("username", "password")) {
                    String value = environment.get("PORTHOLE_PROXY_" + field.toUpperCase(Locale.ROOT));
                    // A value that is made from a file ends with a line break.
                    proxy.put(field, value == null ? null : value.replaceFirst("\\r?\\n\\z", ""));
                }
            }
            return mapper.treeToValue(tree, Settings.class);
        } catch (ValueInstantiationException e) {
            if (e.getCause() instanceof IllegalArgumentException refusal) {
                throw refusal;
            }
            throw e;
        }
    }
}
