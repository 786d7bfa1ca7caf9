package dev.porthole.operator.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.SignInSpec;
import dev.porthole.operator.kube.CheckedLogin;
import dev.porthole.operator.kube.CredentialSecret;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.SiteCredential;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The credentials that a session's agent is given: those that it names, and as a context's holder, that context's.
 *
 * @param problem of one that the session names. The context reports a problem of its own.
 * @param check that the holder is to make
 */
record SessionCredentials(
        List<SiteCredential> usable,
        Optional<Verdict> problem,
        @Nullable SignInCheck check) {
    static final SessionCredentials NONE = new SessionCredentials(List.of(), Optional.empty(), null);

    static List<String> named(BrowserSession session) {
        return requireNonNullElse(session.spec().credentials(), List.of());
    }

    /** @param secrets finds a Secret of the session's namespace */
    static SessionCredentials of(
            BrowserSession session, Optional<BrowserContext> context, Function<String, Optional<Secret>> secrets) {
        Optional<BrowserContext> held =
                context.filter(_ -> session.spec().heldContext().isPresent());
        Optional<SignInSpec> signIn = held.map(it -> it.getSpec().signIn());
        Map<String, CredentialSecret> read = new LinkedHashMap<>();
        Stream.concat(named(session).stream(), signIn.map(SignInSpec::credential).stream())
                .forEach(name -> read.put(name, CredentialSecret.of(name, secrets.apply(name))));
        // One watch can be ahead of another, and a check must be made with the spec and the Secret that it is for.
        Optional<String> due = held.map(it -> it.status().signInCheck());
        return new SessionCredentials(
                read.values().stream().flatMap(it -> it.usable().stream()).toList(),
                named(session).stream()
                        .flatMap(name -> requireNonNull(read.get(name)).problem().stream())
                        .findFirst(),
                signIn.flatMap(it -> due.filter(
                                        id -> id.startsWith(CheckedLogin.basis(it, secrets.apply(it.credential()))))
                                .map(id -> new SignInCheck(
                                        id, it.credential(), it.url(), it.signedInText(), it.signedInSelector())))
                        .orElse(null));
    }
}
