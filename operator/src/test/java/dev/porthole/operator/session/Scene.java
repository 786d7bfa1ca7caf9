package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentContact;
import dev.porthole.operator.agent.AgentReport;
import dev.porthole.operator.agent.AgentTarget;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.SessionStatus;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.pod.BrowserPod;
import dev.porthole.protocol.BrowserState;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

/** A session and its surroundings, which a test changes between passes. */
abstract class Scene {
    static final String WITH_CONTEXT = "{context: {name: acme, mode: ReadWrite}}";
    static final AgentReport ACTIVE = new AgentReport.Answered(
            "a1", BrowserState.ACTIVE, "Chrome/1", null, List.of(), false, false, false, List.of(), null);

    BrowserSession session;
    Pod pod;
    Secret secret;
    Secret proxySecret;
    Secret siteSecret;
    Service service;
    Ingress ingress;
    BrowserContext context;
    ContextQueue queue = ContextQueue.EMPTY;
    PoolOffer poolOffer = PoolOffer.NONE;
    Instant now = Fixtures.NOW;
    AgentContact.Quiet quiet;
    AgentContact.Farewell farewell = AgentContact.Farewell.NOT_ASKED;
    String loginProblem;
    String archiveProblem;
    boolean awaitsProfile;
    String podWarning;
    AgentReport report;
    AgentTarget target;
    Instant addressKnown = Fixtures.NOW.minusSeconds(60);
    BrowserPod pods = Fixtures.PODS;

    @BeforeEach
    void aRunningSession() {
        running(Fixtures.session("demo", "uid-1", "{}"));
    }

    void running(BrowserSession running) {
        session = running;
        SessionAccess access = new SessionAccess(session, Fixtures.SETTINGS.routing());
        pod = pods.build(session);
        pod.getMetadata().setCreationTimestamp("2026-01-01T00:00:00Z");
        podStatus("{phase: Running}");
        secret = access.secret(Fixtures.TOKEN);
        service = access.service();
        ingress = access.ingress().orElseThrow();
        context = Fixtures.YAML.unmarshal(
                "metadata: {name: acme}\nspec: {}\nstatus: {claimName: acme-context}", BrowserContext.class);
        report = ACTIVE;
    }

    void podStatus(String yaml) {
        pod.setStatus(Fixtures.YAML.unmarshal("---\n" + yaml, PodStatus.class));
        report = null;
    }

    SessionPlan plan(Instant at) {
        Observed observed = new Observed(
                Optional.ofNullable(pod),
                Optional.ofNullable(secret),
                Optional.ofNullable(service),
                Optional.ofNullable(ingress),
                Optional.empty(),
                Optional.ofNullable(context),
                Optional.ofNullable(proxySecret),
                SessionCredentials.of(session, Optional.ofNullable(context), _ -> Optional.ofNullable(siteSecret)),
                queue,
                RoomQueue.NONE,
                poolOffer,
                Optional.ofNullable(target),
                Optional.ofNullable(report)
                        .map(it -> new AgentContact(
                                "a1", it, addressKnown, quiet, farewell, loginProblem, archiveProblem, null)),
                awaitsProfile,
                Optional.ofNullable(podWarning));
        return SessionPlan.of(session, observed, pods, Tokens::newRootToken, at);
    }

    List<String> changes() {
        return plan(now).changes().stream().map(Change::toString).toList();
    }

    Verdict verdict() {
        return plan(now).verdict();
    }

    /** Stores the status, as a pass would. */
    SessionStatus pass() {
        session.setStatus(plan(now).status(verdict()));
        return session.status();
    }
}
