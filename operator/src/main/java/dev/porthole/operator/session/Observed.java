package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.agent.AgentTarget;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRoute;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.util.Optional;

/**
 * Everything that a pass knows. Objects are found by name, so each may be someone else's.
 *
 * @param target what the agent is to be told, once the pod has an address and the session a token
 * @param agent the contact with that target
 * @param awaitsProfile whether the pod lacks a seccomp profile that the installer may yet bring
 * @param podWarning the latest Event of a pod that is slow to start, if that is a warning
 */
record Observed(
        Optional<Pod> pod,
        Optional<Secret> secret,
        Optional<Service> service,
        Optional<Ingress> ingress,
        Optional<HTTPRoute> httpRoute,
        Optional<BrowserContext> context,
        Optional<Secret> proxyCredentials,
        SessionCredentials credentials,
        ContextQueue queue,
        RoomQueue room,
        PoolOffer poolOffer,
        Optional<AgentTarget> target,
        Optional<AgentContact> agent,
        boolean awaitsProfile,
        Optional<String> podWarning) {

    Optional<HasMetadata> route() {
        return ingress.<HasMetadata>map(it -> it).or(() -> httpRoute);
    }

    boolean startedWarm() {
        return pod.flatMap(it -> Labels.annotation(it, Labels.POOL)).isPresent();
    }

    AgentReport report() {
        return agent.map(AgentContact::report).orElseGet(AgentReport.None::new);
    }
}
