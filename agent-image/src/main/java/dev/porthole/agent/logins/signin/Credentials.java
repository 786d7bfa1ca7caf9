package dev.porthole.agent.logins.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.security.mask.TypedValues;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Passkey;
import dev.porthole.protocol.SiteCredential;
import dev.porthole.protocol.Totp;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The credentials that this agent has. They are only in memory, and masked from the moment that they arrive. */
public final class Credentials {
    private final TypedValues masked;
    private final @Nullable Path folder;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile List<SiteCredential> all = List.of();

    /** @param folder has a folder for each credential; null where they come with an assignment */
    public Credentials(TypedValues masked, @Nullable Path folder) {
        this.masked = masked;
        this.folder = folder;
        refresh(it -> {
            throw it;
        });
    }

    public void replace(List<SiteCredential> next) {
        next.forEach(it -> masked.stored(secretsOf(it)));
        if (!next.equals(all)) {
            all = List.copyOf(next);
            listeners.forEach(Runnable::run);
        }
    }

    /** Reads the folder again, so that a corrected file needs no restart. */
    public List<SiteCredential> refresh() {
        return refresh(_ -> {});
    }

    private List<SiteCredential> refresh(Consumer<Problem> malformed) {
        if (folder != null) {
            replace(CredentialFolder.read(folder, malformed));
        }
        return all;
    }

    List<SiteCredential> all() {
        return all;
    }

    List<SiteCredential> at(String origin) {
        return all.stream().filter(it -> it.origins().has(origin)).toList();
    }

    /** The listener must not block. */
    void whenChanged(Runnable listener) {
        listeners.add(listener);
    }

    /** @param name null for the only one that lists the origin */
    SiteCredential choose(@Nullable String name, String origin) {
        List<Problem> malformed = new ArrayList<>();
        List<SiteCredential> known = refresh(malformed::add);
        List<SiteCredential> fitting = name == null
                ? at(origin)
                : known.stream().filter(it -> it.name().equals(name)).toList();
        if (fitting.isEmpty() && !malformed.isEmpty()) {
            throw malformed.getFirst();
        }
        if (fitting.isEmpty()) {
            throw ProblemKind.NOT_FOUND.because((name == null
                            ? "No credential lists " + origin
                            : "There is no credential '" + name + "'")
                    + ". "
                    + (known.isEmpty()
                            ? "This session has none: ask a person to sign in."
                            : "There are: "
                                    + Problem.listing(known.stream()
                                            .map(it -> it.name() + " (" + it.origins() + ")")
                                            .toList())));
        }
        if (fitting.size() > 1) {
            throw ProblemKind.INVALID_REQUEST.because("Several credentials list " + origin
                    + ". Name one in field 'credential': "
                    + Problem.listing(fitting.stream().map(SiteCredential::name).toList()));
        }
        return fitting.getFirst();
    }

    private static List<String> secretsOf(SiteCredential credential) {
        return Stream.of(
                        Optional.ofNullable(credential.password()),
                        Optional.ofNullable(credential.password())
                                .map(it -> Base64.getEncoder()
                                        .encodeToString((requireNonNullElse(credential.username(), "") + ":" + it)
                                                .getBytes(UTF_8))),
                        Optional.ofNullable(credential.totp()).map(Totp::seed),
                        Optional.ofNullable(credential.passkey()).map(Passkey::privateKey))
                .flatMap(Optional::stream)
                .toList();
    }
}
