package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * A signed-in session under traffic meets each fault, in a seeded order, with a new login before each. CHAOS_ROUNDS
 * repeats them, and also kills the operator, a gateway and the API server one at a time.
 */
@Isolated("kills the operator and the API server")
class ChaosIT {
    private static final int ROUNDS = Integer.parseInt(System.getenv().getOrDefault("CHAOS_ROUNDS", "0"));
    private static final String STATE = "/var/lib/porthole";
    private static final String KILL_JAVA = "kill -9 " + Pods.pidOf("java");

    private static Tenant tenant;
    private static Session session;
    private static Traffic traffic;
    private static int logins;

    private record Fault(String name, Executable happen) {}

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
        if (Cluster.NATIVE) {
            Cluster.node("add-small-volume");
        }
        tenant.context(
                "acme", "{reclaimPolicy: Delete%s}".formatted(Cluster.NATIVE ? ", storageClassName: small" : ""));
        session = tenant.session("victim", """
                {url: "%s", context: {name: acme, mode: ReadWrite}, egress: {allowPrivateNetworks: true},
                 browser: {width: 640, height: 480}, pod: {resources: {limits: {memory: 900Mi}}}}""".formatted(App.URL)).awaitReady();
        traffic = new Traffic(session);
    }

    @AfterAll
    static void stop() {
        traffic.close();
        tenant.close();
    }

    @TestFactory
    Stream<DynamicTest> theSessionRecoversWithItsLogin() {
        List<Fault> faults = new ArrayList<>(List.of(
                new Fault("the agent is killed", () -> restart(session.pod())),
                new Fault("Xvfb is killed", () -> killChild("Xvfb")),
                new Fault("Chromium is killed", () -> killChild("chromium")),
                new Fault("a tab runs out of memory", ChaosIT::exhaustMemory),
                new Fault("the context's disk is full", ChaosIT::fillDisk)));
        if (ROUNDS > 0) {
            faults.add(new Fault(
                    "the operator is killed",
                    () -> restart(Pods.ofSystem("operator").getFirst())));
            faults.add(new Fault(
                    "a gateway is killed",
                    () -> restart(Pods.ofSystem("gateway").getFirst())));
            faults.add(new Fault("the API server is killed", ChaosIT::killApiServer));
        }
        faults.add(new Fault("the operator, a gateway and the API server are killed", () -> {
            List<Pod> pods = List.of(
                    Pods.ofSystem("operator").getFirst(),
                    Pods.ofSystem("gateway").getFirst());
            pods.forEach(pod -> Pods.shell(pod, KILL_JAVA));
            if (Cluster.NATIVE) {
                killApiServer();
            }
            pods.forEach(ChaosIT::awaitRestart);
        }));
        List<Fault> all = new ArrayList<>();
        Collections.nCopies(Math.max(ROUNDS, 1), faults).forEach(all::addAll);
        Collections.shuffle(all, new Random(ROUNDS));
        return Stream.concat(
                all.stream().map(fault -> DynamicTest.dynamicTest(fault.name, () -> survive(fault))),
                Stream.of(DynamicTest.dynamicTest("nothing is left behind", ChaosIT::leavesNothing)));
    }

    private static void survive(Fault fault) throws Throwable {
        traffic.awaitFlowing();
        String user = signInAnew();
        awaitSaved(user);

        fault.happen.execute();

        traffic.awaitFlowing();
        session.awaitReady();
        Cluster.eventually().ignoreExceptions().untilAsserted(() -> session.post("/navigate", Map.of("url", App.URL)));
        App.assertSignedIn(session, user);
    }

    private static void leavesNothing() {
        assertThat(Pods.shell(session.pod(), "cat /proc/[0-9]*/comm")
                        .succeeded()
                        .lines())
                .containsOnlyOnce("Xvfb", "java");
        String newest = "\"user" + logins + "\"";
        Cluster.eventually()
                .untilAsserted(
                        () -> assertThat(App.copyIn(tenant, "acme-context")).contains(newest));

        tenant.kubectl("delete", "porthole", "--all");

        Cluster.eventually().untilAsserted(() -> assertThat(tenant.children()).isEmpty());
    }

    private static String signInAnew() throws Exception {
        String user = "user" + ++logins;
        App.signIn(session, user);
        return user;
    }

    /** Saved means in all three stores. */
    private static void awaitSaved(String user) {
        Pod pod = session.pod();
        String last = "user" + (logins - 1) + "\"";
        Cluster.eventually()
                .untilAsserted(
                        () -> assertThat(Pods.shell(pod, "cat " + STATE + "/browser-contexts/default/logins.json")
                                        .output())
                                .contains(user + "\"")
                                .doesNotContain(last));
    }

    private static void killChild(String name) throws Exception {
        session.execute("window.doomed = true");
        Pods.shell(session.pod(), "kill -9 " + Pods.pidOf(name)).succeeded();
        Cluster.eventually()
                .ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(session.execute("typeof doomed").asText()).isEqualTo("undefined"));
    }

    /** The kernel kills the tab's process, or with cgroup v2 the whole container. */
    private static void exhaustMemory() throws Exception {
        String hog = "for (const held = [];;) held.push(new Uint8Array(64 << 20).fill(1))";
        var answer = session.post(
                "/execute",
                Map.of("expression", hog, "lane", "hog"),
                session.secret().get("PORTHOLE_TOKEN"));
        assertThat(answer.statusCode()).as(answer.body()).isGreaterThanOrEqualTo(500);
    }

    private static void fillDisk() throws Exception {
        Cluster.needsNativeNode("only the native node has a volume that is small enough to fill");
        Pod pod = session.pod();
        String user = "user" + logins;
        try {
            // Chromium frees room now and then, which lets a save through, so each look fills and changes again.
            Cluster.eventually().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                Pods.shell(pod, "cat /dev/zero >>" + STATE + "/filler");
                session.execute("document.cookie = 'more=%s' + Date.now()".formatted("x".repeat(4_000)));
                assertThat(Condition.find(session.resource().status().conditions(), Condition.LOGIN_STATE_SAVED))
                        .hasValueSatisfying(saved -> assertThat(saved.message()).contains("No space left"));
            });
            awaitSaved(user);
        } finally {
            Pods.shell(pod, "rm " + STATE + "/filler").succeeded();
        }
        Cluster.eventually()
                .until(() -> Pods.shell(pod, "grep -q xxxx " + STATE + "/browser-contexts/default/logins.json")
                                .exitCode()
                        == 0);
        session.execute("document.cookie = 'more=; max-age=0'");
    }

    private static void killApiServer() {
        Cluster.needsNativeNode("only the native node's API server can be killed alone");
        Cluster.node("kill-api-server");
        traffic.awaitFlowing();
        Cluster.eventually()
                .until(() -> Cluster.kubectl("get", "--raw", "/readyz").exitCode() == 0);
    }

    private static void restart(Pod pod) {
        Pods.shell(pod, KILL_JAVA);
        awaitRestart(pod);
    }

    private static void awaitRestart(Pod before) {
        int restarts = before.getStatus().getContainerStatuses().getFirst().getRestartCount();
        // The kubelet waits up to five minutes before it starts a container that keeps dying.
        Cluster.eventually()
                .atMost(Cluster.PATIENCE.multipliedBy(3))
                .ignoreExceptions()
                .until(() -> {
                    var now = Cluster.CLIENT
                            .resource(before)
                            .get()
                            .getStatus()
                            .getContainerStatuses()
                            .getFirst();
                    return now.getRestartCount() > restarts && now.getReady();
                });
    }
}
