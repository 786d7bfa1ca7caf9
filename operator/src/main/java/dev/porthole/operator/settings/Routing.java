package dev.porthole.operator.settings;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.ParentReference;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * @param publicUrl an origin, or empty when nothing is exposed
 * @param settleMillis how long the proxy may take to use a new address
 */
public record Routing(
        String publicUrl, Kind kind, Mode mode, long settleMillis, IngressOptions ingress, HttpRouteOptions httpRoute) {
    public enum Kind {
        @JsonProperty("Ingress")
        INGRESS,
        @JsonProperty("HTTPRoute")
        HTTP_ROUTE,
        /** Somebody else brings clients to the gateway's Service. */
        @JsonProperty("None")
        NONE
    }

    public enum Mode {
        @JsonProperty("Shared")
        SHARED,
        @JsonProperty("PerSession")
        PER_SESSION
    }

    public record IngressOptions(String className, String tlsSecretName, Map<String, String> annotations) {}

    /** @param timeout of a request; empty to leave it to the controller */
    public record HttpRouteOptions(List<ParentReference> parentRefs, Map<String, String> annotations, String timeout) {}

    public Routing {
        publicUrl = publicUrl.replaceFirst("/$", "");
    }

    public boolean exposed() {
        return !publicUrl.isEmpty();
    }

    /** True when each session needs a route of its own. The gateway needs none, and no time to learn of a pod. */
    public boolean routesEachSession() {
        return exposed() && mode == Mode.PER_SESSION;
    }

    public boolean throughGateway() {
        return exposed() && mode == Mode.SHARED;
    }

    /** Empty for an IP address, which neither kind of route can match on. */
    public Optional<String> hostName() {
        return Optional.ofNullable(URI.create(publicUrl).getHost()).filter(host -> !host.matches("[0-9.]+|\\[.*"));
    }
}
