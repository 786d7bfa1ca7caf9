package dev.porthole.operator.agent;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.ContextRef;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Marks;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.Assignment;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps login state in the session's own Secret and in its context's. They are read when needed, and never cached. */
public final class LoginSecrets implements LoginStore {
    private final ApiWriter api;
    private final Clock clock;
    private final Secret blank;
    private final @Nullable ContextRef context;
    private final AtomicBoolean untouched;

    /** @param child the metadata of the session's own Secret */
    public LoginSecrets(ApiWriter api, Clock clock, BrowserSession session, ObjectMetaBuilder child) {
        this.api = api;
        this.clock = clock;
        this.blank = LoginSecret.empty(child);
        this.context = session.spec().context();
        this.untouched = new AtomicBoolean(session.status().phase() == null);
    }

    @Override
    public boolean untouched() {
        return untouched.get();
    }

    @Override
    public Optional<Assignment.Logins> load() throws Failure {
        Optional<Secret> kept = untouched.getAndSet(false) ? Optional.empty() : own();
        boolean superseded = kept.isPresent()
                && context != null
                && context.holds()
                && superseded(kept.get(), shared(context), claim(context));
        Optional<byte[]> own = kept.filter(_ -> !superseded).flatMap(LoginSecret::copy);
        if (own.isPresent() || context == null) {
            return own.map(gzip -> new Assignment.Logins(gzip, true));
        }
        return shared(context).flatMap(LoginSecret::copy).map(gzip -> new Assignment.Logins(gzip, false));
    }

    @Override
    public void save(byte @Nullable [] gzip, @Nullable String problem) throws Failure {
        // Either copy is worth having without the other.
        try {
            if (context != null && context.holds()) {
                String missing = "Secret " + Names.contextLogins(context.name()) + " does not exist.";
                write(shared(context).orElseThrow(() -> new Failure(missing)), gzip, problem);
            }
        } finally {
            if (gzip != null) {
                write(own().orElse(blank), gzip, null);
            }
        }
    }

    /**
     * Whether a holder's own copy would roll its context back: the context has moved on or been made again since, and
     * the volume, whose later file would otherwise win, is not the one that the copy was taken from.
     */
    static boolean superseded(Secret own, Optional<Secret> shared, Optional<PersistentVolumeClaim> claim) {
        Predicate<String> later = time -> LoginSecret.savedAt(own)
                .filter(saved -> time.compareTo(saved) > 0)
                .isPresent();
        return claim.map(it -> it.getMetadata().getCreationTimestamp())
                        .filter(later)
                        .isPresent()
                && shared.map(it ->
                                LoginSecret.savedAt(it).orElse(it.getMetadata().getCreationTimestamp()))
                        .filter(later)
                        .isPresent();
    }

    private Optional<PersistentVolumeClaim> claim(ContextRef ref) throws Failure {
        String name = Names.claim(ref.name());
        try {
            return api.read(PersistentVolumeClaim.class, blank.getMetadata().getNamespace(), name);
        } catch (KubernetesClientException e) {
            throw new Failure("Cannot read PersistentVolumeClaim " + name + ": " + ApiWriter.causeOf(e));
        }
    }

    private Optional<Secret> own() throws Failure {
        return read(
                blank.getMetadata().getName(),
                found -> Marks.label(found, Marks.SESSION_UID).equals(Marks.label(blank, Marks.SESSION_UID)));
    }

    private Optional<Secret> shared(ContextRef ref) throws Failure {
        return read(Names.contextLogins(ref.name()), found -> Marks.labelledFor(ref.name(), found));
    }

    private Optional<Secret> read(String name, Predicate<Secret> ours) throws Failure {
        Optional<Secret> found;
        try {
            found = api.read(Secret.class, blank.getMetadata().getNamespace(), name);
        } catch (KubernetesClientException e) {
            throw new Failure("Cannot read Secret " + name + ": " + ApiWriter.causeOf(e));
        }
        if (found.isPresent() && !ours.test(found.get())) {
            throw new Failure(Verdict.nameTaken(found.get()).message());
        }
        if (found.isPresent() && !LoginSecret.understood(found.get())) {
            throw new Failure("Secret " + name + " has a format that this release does not know. Upgrade Porthole.");
        }
        return found;
    }

    private void write(Secret stored, byte @Nullable [] gzip, @Nullable String problem) throws Failure {
        Secret next = LoginSecret.with(stored, gzip, problem, clock.instant());
        try {
            if (!next.equals(stored)) {
                api.store(next);
            }
        } catch (KubernetesClientException e) {
            throw new Failure("Cannot write Secret " + next.getMetadata().getName() + ": " + ApiWriter.causeOf(e));
        }
    }
}
