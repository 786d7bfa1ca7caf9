package dev.porthole.operator.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SecretData;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.kube.Variables;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.operator.settings.Routing;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRoute;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRouteBuilder;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRouteTimeouts;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.IngressBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.IngressTLSBuilder;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Builds what clients reach a session by: its URLs, Secret, Service and route. */
record SessionAccess(BrowserSession session, Routing routing) {
    /** Empty when the Secret has been edited to hold none that is safe to use. */
    static Optional<String> token(Secret secret) {
        return SecretData.text(secret, Variables.TOKEN).filter(Tokens::isRoot);
    }

    /** Empty too for the Secret of an earlier session of the same name. */
    static Optional<String> ownToken(BrowserSession session, Optional<Secret> secret) {
        return secret.filter(it -> SessionChildren.owned(session, it)).flatMap(SessionAccess::token);
    }

    Optional<String> publicUrl() {
        return routing.exposed() ? Optional.of(routing.publicUrl() + basePath()) : Optional.empty();
    }

    SessionStatus.Endpoints endpoints() {
        String service =
                "http://%s.%s.svc:%s".formatted(name(), session.getMetadata().getNamespace(), PodContract.PORT);
        String base = publicUrl().orElse(service);
        return new SessionStatus.Endpoints(
                base, base.replaceFirst("^http", "ws") + "/v1/browser/cdp", base + "/view", service);
    }

    Secret secret(String token) {
        SessionStatus.Endpoints urls = endpoints();
        Tokens tokens = new Tokens(token, session.getMetadata().getUid());
        Map<String, String> data = new TreeMap<>(Map.of(
                Variables.TOKEN,
                token,
                Variables.AGENT_TOKEN,
                tokens.mint(Grant.of(Scope.AGENT)),
                Variables.MCP_URL,
                urls.api() + "/mcp",
                Variables.API_URL,
                urls.api(),
                Variables.SERVICE_URL,
                urls.service(),
                Variables.CDP_URL,
                urls.cdp() + "?token=" + token,
                Variables.VIEW_URL,
                urls.view() + "#token=" + tokens.mint(Grant.of(Scope.CONTROL))));
        data.replaceAll((_, value) -> Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        return Labels.stamped(new SecretBuilder()
                .withMetadata(metadata(Labels.annotation(session, Labels.ROTATE)
                        .map(value -> Map.of(Labels.ROTATE, value))
                        .orElse(Map.of())))
                .withType("Opaque")
                .withData(data)
                .build());
    }

    Service service() {
        // spotless:off
        return Labels.stamped(new ServiceBuilder()
                .withMetadata(metadata(Map.of()))
                .withNewSpec()
                    .addToSelector(Labels.SESSION_UID, session.getMetadata().getUid())
                    // The session's Ready is what counts, not the kubelet's.
                    .withPublishNotReadyAddresses(true)
                    .addNewPort()
                        .withName(BrowserPod.PORT_NAME).withPort(PodContract.PORT).withNewTargetPort(PodContract.PORT)
                    .endPort()
                .endSpec()
                .build());
        // spotless:on
    }

    Optional<Ingress> ingress() {
        if (!routing.routesEachSession() || routing.kind() != Routing.Kind.INGRESS) {
            return Optional.empty();
        }
        Routing.IngressOptions options = routing.ingress();
        // spotless:off
        var spec = new IngressBuilder()
                .withMetadata(metadata(options.annotations()))
                .withNewSpec()
                    .withIngressClassName(options.className().isEmpty() ? null : options.className())
                    .addNewRule().withHost(routing.hostName().orElse(null)).withNewHttp()
                        // Some controllers match a prefix by characters: without the slash, "a" would get calls for "ab".
                        .addNewPath().withPathType("Prefix").withPath(basePath() + "/")
                            .withNewBackend().withNewService()
                                .withName(name()).withNewPort().withNumber(PodContract.PORT).endPort()
                            .endService().endBackend()
                        .endPath()
                    .endHttp().endRule();
        // spotless:on
        if (routing.publicUrl().startsWith("https:")) {
            spec.addToTls(new IngressTLSBuilder()
                    .withHosts(routing.hostName().stream().toList())
                    .withSecretName(options.tlsSecretName().isEmpty() ? null : options.tlsSecretName())
                    .build());
        }
        return Optional.of(Labels.stamped(spec.endSpec().build()));
    }

    Optional<HTTPRoute> httpRoute() {
        if (!routing.routesEachSession() || routing.kind() != Routing.Kind.HTTP_ROUTE) {
            return Optional.empty();
        }
        String timeout = routing.httpRoute().timeout();
        // spotless:off
        return Optional.of(Labels.stamped(new HTTPRouteBuilder()
                .withMetadata(metadata(routing.httpRoute().annotations()))
                .withNewSpec()
                    .withParentRefs(routing.httpRoute().parentRefs())
                    .withHostnames(routing.hostName().stream().toList())
                    .addNewRule()
                        .addNewMatch().withNewPath().withType("PathPrefix").withValue(basePath()).endPath().endMatch()
                        .addNewBackendRef().withName(name()).withPort(PodContract.PORT).endBackendRef()
                        .withTimeouts(timeout.isEmpty() ? null : new HTTPRouteTimeouts(null, timeout))
                    .endRule()
                .endSpec()
                .build()));
        // spotless:on
    }

    private ObjectMeta metadata(Map<String, String> annotations) {
        return SessionChildren.metadata(session, name())
                .addToAnnotations(annotations)
                .build();
    }

    private String name() {
        return Names.published(session);
    }

    private String basePath() {
        return SessionChildren.id(session).basePath();
    }
}
