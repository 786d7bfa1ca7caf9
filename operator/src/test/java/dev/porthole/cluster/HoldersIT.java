package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("restarts the operator")
class HoldersIT {
    private static final String CONTEXT = "context: {name: acme, mode: ReadWrite}";

    /** Only these turns wait for a browser, which keeps the test short. */
    private static final Set<Integer> WORKING_TURNS = Set.of(0, 9);

    @Test
    void tenSessionsTakeTurnsPastOneThatCannotStartWhileTheOperatorRestarts() throws Exception {
        Cluster.install();
        List<String> comings = new CopyOnWriteArrayList<>();
        try (Tenant tenant = Tenant.create();
                var _ = Cluster.CLIENT.pods().inNamespace(tenant.namespace()).inform(recording(comings))) {
            tenant.kubectl("create", "quota", "memory", "--hard=limits.memory=30Gi");
            tenant.kubectl("wait", "--for=jsonpath={.status.hard}", "quota/memory", "--timeout=120s");
            Session greedy =
                    tenant.session("greedy", App.spec(CONTEXT + ", pod: {resources: {limits: {memory: 31Gi}}}"));
            Session timed = tenant.session("timed", "{suspend: true, ttl: 40s}");
            List<String> racers =
                    IntStream.range(0, 10).mapToObj(n -> "racer-" + n).toList();
            tenant.apply(racers.stream()
                    .map(name -> Tenant.manifest("BrowserSession", name, App.spec(CONTEXT)))
                    .collect(Collectors.joining("---\n")));
            tenant.context("acme", "{}");

            List<String> expected = new ArrayList<>();
            for (int turn = 0; turn < racers.size(); turn++) {
                Session holder = new Session(tenant, awaitHolderOtherThan(tenant, expected));
                expected.addAll(List.of("ADDED " + holder.name(), "DELETED " + holder.name()));
                if (WORKING_TURNS.contains(turn)) {
                    assertThat(holder.awaitReady()
                                    .execute("localStorage.turns = (localStorage.turns ?? '') + 'x'")
                                    .asText())
                            .isEqualTo(turn == 0 ? "x" : "xx");
                }
                if (turn == 0 || turn == 5) {
                    Cluster.operatorPods()
                            .forEach(pod -> Cluster.CLIENT.resource(pod).delete());
                }
                if (turn % 2 == 0) {
                    holder.delete();
                } else {
                    holder.patch("{suspend: true}");
                }
            }

            Cluster.eventually().untilAsserted(() -> assertThat(comings).isEqualTo(expected));
            greedy.awaitReason("QuotaExceeded");
            timed.awaitReason("Expired");
        }
    }

    private static String awaitHolderOtherThan(Tenant tenant, List<String> earlier) {
        var pods = Cluster.CLIENT.pods().inNamespace(tenant.namespace());
        return Cluster.eventually()
                .until(
                        () -> pods.list().getItems().stream()
                                .filter(pod -> pod.getSpec().getNodeName() != null)
                                .map(HoldersIT::sessionOf)
                                .filter(name -> !earlier.contains("ADDED " + name))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static ResourceEventHandler<Pod> recording(List<String> comings) {
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(Pod pod) {
                comings.add("ADDED " + sessionOf(pod));
            }

            @Override
            public void onUpdate(Pod before, Pod after) {}

            @Override
            public void onDelete(Pod pod, boolean unseen) {
                comings.add("DELETED " + sessionOf(pod));
            }
        };
    }

    private static String sessionOf(Pod pod) {
        return Labels.annotation(pod, Labels.SESSION).orElseThrow();
    }
}
