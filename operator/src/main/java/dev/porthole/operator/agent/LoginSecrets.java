package dev.porthole.operator.agent;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.agent.LoginStore.Copy;
import dev.porthole.operator.agent.LoginStore.Failure;
import dev.porthole.operator.agent.LoginStore.Recipient;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.ContextRef;
import dev.porthole.operator.kube.CheckedLogin;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Secrets;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginChoice;
import dev.porthole.protocol.LoginsSection;
import dev.porthole.protocol.SignInCheck;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import java.io.IOException;
import java.time.Clock;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps login state in the session's own Secret or in its context's, as {@link LoginChoice} says. Tabs are always its own. */
public final class LoginSecrets implements LoginStore {
    private static final int READ_TRIES = 3;

    private final Secrets api;
    private final Clock clock;
    private final Secret blank;
    private final @Nullable String context;
    private final LoginChoice.Role role;
    private final boolean oneShot;
    private final AtomicBoolean untouched;
    private boolean lastSaveFailed;

    /** @param child the metadata of the session's own Secret */
    public LoginSecrets(Secrets api, Clock clock, BrowserSession session, ObjectMetaBuilder child) {
        ContextRef ref = session.spec().context();
        this.api = api;
        this.clock = clock;
        this.blank = LoginSecret.empty(child);
        this.context = ref == null ? null : ref.name();
        this.role =
                ref == null ? LoginChoice.Role.ALONE : ref.holds() ? LoginChoice.Role.HOLDER : LoginChoice.Role.FORK;
        this.oneShot = Labels.isOneShot(session);
        this.untouched = new AtomicBoolean(session.status().phase() == null);
    }

    @Override
    public boolean untouched() {
        return untouched.get();
    }

    @Override
    public boolean worthCopying() {
        return role == LoginChoice.Role.HOLDER || !oneShot;
    }

    @Override
    public boolean hasVolume() {
        return role == LoginChoice.Role.HOLDER;
    }

    @Override
    public Optional<Assignment.Logins> load(Recipient agent) throws Failure, IOException, InterruptedException {
        Optional<Secret> own = untouched.getAndSet(false) ? Optional.empty() : own();
        Map<LoginsSection, Integer> sent = new EnumMap<>(LoginsSection.class);
        if (own.isPresent()) {
            // The first release kept the tabs among the logins.
            LoginsSection withTabs =
                    LoginSecret.has(own.get(), LoginsSection.TABS) ? LoginsSection.TABS : LoginsSection.LOGINS;
            new StoredCopy(api, own.get())
                    .send(withTabs, LoginsSection.TABS, agent)
                    .ifPresent(count -> sent.put(LoginsSection.TABS, count));
        }
        LoginChoice.Source source = LoginChoice.source(
                role,
                own.filter(it -> LoginSecret.has(it, LoginsSection.LOGINS)).isPresent());
        Optional<Secret> head = source == LoginChoice.Source.SESSION ? own : shared();
        // A holder goes ahead: it is how such a file is brought in.
        Optional<String> foreign = head.filter(
                        _ -> role == LoginChoice.Role.FORK && source == LoginChoice.Source.CONTEXT)
                .flatMap(LoginSecret::foreignContent);
        if (foreign.isPresent()) {
            throw new Failure(foreign.get());
        }
        for (int tries = 1; head.isPresent(); tries++) {
            Optional<LoginsSection> broken = sendParts(head.get(), sent, agent);
            if (broken.isEmpty()) {
                break;
            }
            Optional<Secret> now = source == LoginChoice.Source.SESSION ? own() : shared();
            if (now.equals(head) && broken.get() == LoginsSection.BULK) {
                // The login is worth having without its largest items. The agent reports that they are missing.
                new StoredCopy(api, head.get()).forget(LoginsSection.BULK);
                break;
            }
            if (tries == READ_TRIES) {
                throw new Failure(
                        "Secret " + head.get().getMetadata().getName()
                                + " names parts that are missing. Restore their Secrets, or delete this one to give up its logins.");
            }
            head = now;
        }
        byte[] inline =
                head.flatMap(it -> LoginSecret.inline(it, LoginsSection.LOGINS)).orElse(null);
        return inline == null && sent.isEmpty() ? Optional.empty() : Optional.of(new Assignment.Logins(inline, sent));
    }

    @Override
    public void save(@Nullable Copy copy, @Nullable String problem) throws Failure, IOException, InterruptedException {
        boolean again = lastSaveFailed;
        lastSaveFailed = true;
        Set<LoginsSection> ownSections = EnumSet.allOf(LoginsSection.class);
        // Either Secret is worth writing without the other.
        try {
            if (LoginChoice.destination(role) == LoginChoice.Source.CONTEXT) {
                // A pod of the first release has its tabs among its logins.
                if (copy != null && copy.sections().containsKey(LoginsSection.TABS)) {
                    ownSections = EnumSet.of(LoginsSection.TABS);
                }
                saveInContext(copy, problem, again);
            }
        } finally {
            if (copy != null) {
                new StoredCopy(api, own().orElse(blank)).write(copy, ownSections, null, again, clock.instant());
            }
        }
        lastSaveFailed = false;
    }

    @Override
    public void note(SignInCheck.Report check) throws Failure {
        Secret stored = ofContext();
        new StoredCopy(api, stored).store(CheckedLogin.noted(stored, check, clock.instant()));
    }

    private Secret ofContext() throws Failure {
        String missing = "Secret " + Names.contextLogins(requireNonNull(context)) + " does not exist.";
        return shared().orElseThrow(() -> new Failure(missing));
    }

    private void saveInContext(@Nullable Copy copy, @Nullable String problem, boolean again)
            throws Failure, IOException, InterruptedException {
        StoredCopy stored = new StoredCopy(api, ofContext());
        if (copy == null) {
            stored.report(problem, clock.instant());
        } else {
            stored.write(copy, EnumSet.of(LoginsSection.LOGINS, LoginsSection.BULK), problem, again, clock.instant());
        }
    }

    /** Gives the first section that is not whole. */
    private Optional<LoginsSection> sendParts(Secret head, Map<LoginsSection, Integer> sent, Recipient agent)
            throws Failure, IOException, InterruptedException {
        for (LoginsSection section : List.of(LoginsSection.LOGINS, LoginsSection.BULK)) {
            sent.remove(section);
            if (LoginSecret.parts(head, section).isPresent()) {
                new StoredCopy(api, head).send(section, section, agent).ifPresent(count -> sent.put(section, count));
                if (!sent.containsKey(section)) {
                    return Optional.of(section);
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Secret> own() throws Failure {
        return read(
                blank.getMetadata().getName(),
                found -> Labels.label(found, Labels.SESSION_UID).equals(Labels.label(blank, Labels.SESSION_UID)));
    }

    private Optional<Secret> shared() throws Failure {
        String name = requireNonNull(context);
        return read(Names.contextLogins(name), found -> Labels.labelledFor(name, found));
    }

    private Optional<Secret> read(String name, Predicate<Secret> ours) throws Failure {
        Optional<Secret> found = StoredCopy.read(api, blank.getMetadata().getNamespace(), name);
        if (found.isPresent() && !ours.test(found.get())) {
            throw new Failure(Verdict.nameTaken(found.get()).message());
        }
        if (found.isPresent() && !LoginSecret.understood(found.get())) {
            throw new Failure("Secret " + name + " has a format that this release does not know. Upgrade Porthole.");
        }
        return found;
    }
}
