package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Two logins with cookies, sessionStorage and 5 MB of storage keep changing while seeded faults strike: one on a
 * context's volume, and one with only its Secrets. LOGIN_FAULTS sets how many, and LOGIN_FAULTS_SEED their order.
 */
@Isolated("kills the operator, and measures how much is lost")
class LoginFaultsIT {
    /** What docs/agents/logins.md promises, with some slack for a busy machine. */
    private static final Duration SAVE = Duration.ofSeconds(5);

    private static final Duration COPY = SAVE.plusSeconds(12);
    private static final List<String> STORES =
            List.of("cookies", "localStorage", "sessionStorage", "indexedDB", "largeItem", "largeRecord");
    /** Every kind comes once in each round of so many faults. */
    private static final List<Fault> ROUND =
            List.of(Fault.CHROMIUM, Fault.AGENT, Fault.POD, Fault.SUSPENSION, Fault.FORK, Fault.OPERATOR);

    private enum Fault {
        CHROMIUM,
        AGENT,
        POD,
        SUSPENSION,
        FORK,
        OPERATOR
    }

    private final Random random = new Random(Long.parseLong(System.getenv().getOrDefault("LOGIN_FAULTS_SEED", "1")));
    private final Map<String, Duration> worst = new TreeMap<>();
    private int changes;

    private final class Login {
        final Session session;
        final boolean holder;
        /** By store, when each change that still counts was made. */
        final Map<String, TreeMap<Integer, Instant>> made = new HashMap<>();
        /** No copy is taken while the operator or the pod is down. */
        Instant copiedSince = Instant.EPOCH;

        Login(Session session, boolean holder) {
            this.session = session.awaitReady();
            this.holder = holder;
        }

        void change(boolean large) throws Exception {
            inPage(session, "change(%d, %s)".formatted(++changes, large));
            Instant now = Instant.now();
            STORES.stream()
                    .filter(it -> large || !it.startsWith("large"))
                    .forEach(
                            it -> made.computeIfAbsent(it, _ -> new TreeMap<>()).put(changes, now));
        }

        /** Every mark that is found was made, and was replaced no longer before the fault than is allowed. */
        void check(Session in, String fault, Instant at, Duration allowed) {
            JsonNode found =
                    Cluster.eventually().ignoreExceptions().until(() -> inPage(in, "read()"), JsonNode::isObject);
            made.forEach((store, history) -> {
                List<Integer> marks =
                        found.get(store).valueStream().map(JsonNode::asInt).toList();
                assertThat(marks).as("%s after %s", store, fault).isNotEmpty().isSubsetOf(history.keySet());
                Duration lost = Optional.ofNullable(history.higherEntry(Collections.min(marks)))
                        .map(next -> Duration.between(
                                allowed.equals(COPY)
                                        ? Collections.max(List.of(next.getValue(), copiedSince))
                                        : next.getValue(),
                                at))
                        .orElse(Duration.ZERO);
                worst.merge(fault, lost, (one, other) -> Collections.max(List.of(one, other)));
                assertThat(lost)
                        .as("the age of what %s lost to %s", store, fault)
                        .isLessThanOrEqualTo(allowed);
                if (in.equals(session)) {
                    history.tailMap(Collections.max(marks), false).clear();
                }
            });
        }
    }

    @Test
    void noFaultLosesMoreThanTheManualSaysOrBringsAnythingBack() throws Exception {
        int count = Integer.parseInt(System.getenv().getOrDefault("LOGIN_FAULTS", "" + ROUND.size()));
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            tenant.context("acme", "{reclaimPolicy: Delete}");
            Login holder =
                    new Login(tenant.session("holder", App.spec("context: {name: acme, mode: ReadWrite}")), true);
            List<Login> logins = List.of(holder, new Login(tenant.session("alone", App.spec("")), false));
            for (Login login : logins) {
                // So that there is always an earlier state to go back to.
                login.change(true);
                strike(Fault.SUSPENSION, login, 0);
            }
            List<Fault> round = new ArrayList<>(ROUND);
            for (int n = 0; n < count; n++) {
                if (n % round.size() == 0) {
                    Collections.shuffle(round, random);
                }
                Fault fault = round.get(n % round.size());
                for (Login login : logins) {
                    login.change(random.nextInt(4) == 0);
                }
                // When the fault strikes is part of the input.
                Thread.sleep(random.nextInt(2_500));
                if (fault == Fault.OPERATOR) {
                    killOperator();
                    logins.forEach(login -> login.copiedSince = Instant.now());
                    logins.forEach(login -> login.check(login.session, "OPERATOR", Instant.now(), Duration.ZERO));
                } else {
                    strike(fault, fault == Fault.FORK ? holder : logins.get(random.nextInt(2)), n);
                }
                System.out.printf("%d faults, the last %s. The oldest change lost: %s%n", n + 1, fault, worst);
            }
            tenant.kubectl("delete", "porthole", "--all");
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(tenant.kubectl("get", "secrets", "-o", "name"))
                            .isEmpty());
        }
    }

    private void strike(Fault wanted, Login login, int n) throws Exception {
        Session session = login.session;
        Pod pod = session.pod();
        // The kubelet makes a container that has died before wait.
        Fault fault = wanted == Fault.AGENT
                        && pod.getStatus().getContainerStatuses().getFirst().getRestartCount() > 0
                ? Fault.POD
                : wanted;
        String name = fault + (login.holder ? " with a volume" : "");
        if (fault == Fault.FORK) {
            Instant at = Instant.now();
            Session fork = session.tenant().session("fork-" + n, App.spec("context: {name: acme, mode: Fork}"));
            login.check(fork.awaitReady(), "FORK", at, COPY);
            fork.delete();
            return;
        }
        session.execute("window.doomed = true");
        Instant at = Instant.now();
        if (fault == Fault.SUSPENSION) {
            session.patch("{suspend: true}");
            session.awaitNoPod();
            session.patch("{suspend: false}");
        } else {
            Pods.shell(pod, "kill -9 " + Pods.pidOf(fault == Fault.CHROMIUM ? "chromium" : "java"));
            if (fault == Fault.POD) {
                session.losePod();
            }
        }
        session.awaitReady();
        Cluster.eventually()
                .ignoreExceptions()
                .until(() -> session.execute("typeof doomed").asText().equals("undefined"));
        login.check(
                session,
                name,
                at,
                fault == Fault.SUSPENSION ? Duration.ZERO : fault == Fault.POD && !login.holder ? COPY : SAVE);
        if (fault != Fault.CHROMIUM) {
            login.copiedSince = Instant.now();
        }
    }

    /** Its pod and its lease are then deleted, which spares the kubelet's wait and the next leader's. */
    private static void killOperator() {
        Pod operator = Pods.ofSystem("operator").getFirst();
        Pods.shell(operator, "kill -9 " + Pods.pidOf("java"));
        Cluster.CLIENT.resource(operator).withGracePeriod(0).delete();
        var lease = Cluster.CLIENT.leases().inNamespace(Cluster.SYSTEM).withName("porthole-operator");
        Cluster.eventually().ignoreExceptions().until(() -> {
            if (lease.require()
                    .getSpec()
                    .getHolderIdentity()
                    .startsWith(operator.getMetadata().getName())) {
                lease.delete();
                return false;
            }
            return true;
        });
    }

    private static JsonNode inPage(Session session, String call) throws Exception {
        String code = Files.readString(Path.of("src/test/js/marks.page.js")) + ";marks." + call;
        return session.post("/execute", Map.of("expression", code, "awaitPromise", true))
                .get("result");
    }
}
