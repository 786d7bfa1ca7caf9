package dev.porthole.operator.agent;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SecretData;
import dev.porthole.operator.kube.Secrets;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.SignInRecord;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers one agent's requests for a turn at a credential. Each credential's record is a Secret that the credential's own
 * Secret owns, and each decision is one write of it, so the rules hold across sessions and restarts.
 */
final class TurnGiver {
    private static final Logger LOG = LoggerFactory.getLogger(TurnGiver.class);
    private static final String TYPE = Labels.PREFIX + "sign-in-record";
    private static final String KEY = "record.json";
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(500);

    private final AgentClient client;
    private final AgentPoller poller;
    private final Secrets api;
    private final Semaphore nudges = new Semaphore(0);

    TurnGiver(AgentClient client, AgentPoller poller, Secrets api) {
        this.client = client;
        this.poller = poller;
        this.api = api;
    }

    void nudge() {
        nudges.release();
    }

    /** Until it is interrupted. */
    void run() throws InterruptedException {
        SignInTurn answered = null;
        while (true) {
            SignInTurn asked = poller.turn();
            if (asked == null || asked.equals(answered)) {
                nudges.acquire();
                nudges.drainPermits();
                continue;
            }
            try {
                Optional<SignInTurn.Answer> answer = decide(poller.target(), asked);
                if (answer.isPresent()) {
                    client.answer(poller.target(), answer.get());
                    answered = asked;
                    continue;
                }
            } catch (KubernetesClientException e) {
                if (e.getCode() != HTTP_CONFLICT) {
                    LOG.warn("A sign-in of {} waits: {}", poller.target().session(), ApiWriter.causeOf(e));
                }
            } catch (IOException e) {
                LOG.warn("A sign-in of {} waits: {}", poller.target().session(), e.getMessage());
            }
            Thread.sleep(BETWEEN_TRIES);
        }
    }

    /** Empty while another session has its turn. */
    Optional<SignInTurn.Answer> decide(AgentTarget target, SignInTurn asked) throws IOException {
        boolean reports = asked.result() != null;
        String namespace = target.session().namespace();
        // The pod chooses only among the credentials that it was given.
        Optional<Secret> owner = target.credentials().stream()
                .filter(it -> it.name().equals(asked.credential())
                        && (reports || it.revision().equals(asked.revision())))
                .findFirst()
                .flatMap(it -> api.read(namespace, it.name()));
        if (owner.isEmpty()) {
            return Optional.of(new SignInTurn.Answer(
                    target.podUid(),
                    asked.id(),
                    reports ? SignInTurn.Verdict.NOTED : SignInTurn.Verdict.OUTDATED,
                    Instant.EPOCH));
        }
        Secret stored =
                api.read(namespace, Names.signInRecord(asked.credential())).orElseGet(() -> blank(owner.get()));
        if (!TYPE.equals(stored.getType())) {
            throw new IOException(Verdict.nameTaken(stored).message());
        }
        Optional<byte[]> json = SecretData.bytes(stored, KEY);
        SignInRecord before = json.isPresent() ? Wire.read(json.get(), SignInRecord.class) : SignInRecord.UNUSED;
        return before.decide(asked, client.now()).map(decision -> {
            if (!decision.next().equals(before)) {
                api.store(new SecretBuilder(stored)
                        .editMetadata()
                        .withOwnerReferences(Labels.owner(owner.get()))
                        .endMetadata()
                        .addToData(KEY, Base64.getEncoder().encodeToString(Wire.write(decision.next())))
                        .build());
            }
            return new SignInTurn.Answer(
                    target.podUid(),
                    asked.id(),
                    decision.verdict(),
                    decision.next().codesUsedUntil());
        });
    }

    private static Secret blank(Secret credential) {
        // spotless:off
        return new SecretBuilder()
                .withNewMetadata()
                    .withNamespace(credential.getMetadata().getNamespace())
                    .withName(Names.signInRecord(credential.getMetadata().getName()))
                    .addToLabels(Labels.MANAGED_BY, Labels.MANAGER + "-sign-ins")
                .endMetadata()
                .withType(TYPE)
                .build();
        // spotless:on
    }
}
