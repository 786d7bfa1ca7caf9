package dev.porthole.operator.agent;

import static java.util.Objects.requireNonNull;

import dev.porthole.operator.agent.LoginStore.Copy;
import dev.porthole.operator.agent.LoginStore.Failure;
import dev.porthole.operator.agent.LoginStore.Recipient;
import dev.porthole.operator.agent.LoginStore.Section;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Secrets;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.protocol.LoginsSection;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Secret of login state, with the further Secrets that it names. Those are written first, so that it never names a
 * copy that is not whole.
 */
record StoredCopy(Secrets api, Secret head) {
    private static final Logger LOG = LoggerFactory.getLogger(StoredCopy.class);
    /** A Secret may have 1,048,576. */
    private static final int MAX_INLINE_BYTES = 1_040_000;

    /**
     * Sends the section, and says in how many parts. Empty when the Secret has none, or a part is missing or of another
     * copy, as when a writer has come between.
     */
    OptionalInt send(LoginsSection stored, LoginsSection as, Recipient agent)
            throws Failure, IOException, InterruptedException {
        Optional<byte[]> inline = LoginSecret.inline(head, stored);
        if (inline.isPresent()) {
            agent.send(as, 0, inline.get());
            return OptionalInt.of(1);
        }
        LoginSecret.Parts parts = LoginSecret.parts(head, stored).orElse(null);
        if (parts == null) {
            return OptionalInt.empty();
        }
        for (int index = 0; index < parts.count(); index++) {
            Optional<byte[]> part =
                    read(api, namespace(), parts.name(head, index)).flatMap(parts::bytesOf);
            if (part.isEmpty()) {
                return OptionalInt.empty();
            }
            agent.send(as, index, part.get());
        }
        return OptionalInt.of(parts.count());
    }

    /** Stops naming a section whose parts are gone, so that the next copy writes them again. */
    void forget(LoginsSection section) throws Failure {
        Secret next = new SecretBuilder(head).build();
        LoginSecret.remove(next, section);
        store(next);
    }

    /** Keeps the copy that it has. */
    void report(@Nullable String problem, Instant now) throws Failure {
        replaceWith(new SecretBuilder(head).build(), problem, now);
    }

    /**
     * Makes it hold these sections of the copy. When another cannot be stored, the cookies still are.
     *
     * @param podKeepsFailing whether to store them even if the pod does not give another section. A pod that fails once
     *     may be dying, and then the last whole copy is the better one.
     */
    void write(Copy copy, Set<LoginsSection> wanted, @Nullable String problem, boolean podKeepsFailing, Instant now)
            throws Failure, IOException, InterruptedException {
        if (head.getMetadata().getUid() == null && wanted.stream().anyMatch(it -> needsParts(copy, it))) {
            // Parts need an owner.
            new StoredCopy(api, store(head)).write(copy, wanted, problem, podKeepsFailing, now);
            return;
        }
        Secret next = new SecretBuilder(head).build();
        String incomplete = null;
        IOException withheld = null;
        for (LoginsSection section : LoginsSection.values()) {
            if (!wanted.contains(section) || !copy.sections().containsKey(section)) {
                LoginSecret.remove(next, section);
            } else if (section == LoginsSection.LOGINS) {
                put(next, section, copy);
            } else {
                try {
                    put(next, section, copy);
                } catch (Failure | IOException e) {
                    withheld = e instanceof IOException ofPod ? ofPod : null;
                    if (withheld != null && !podKeepsFailing && section == LoginsSection.BULK) {
                        throw withheld;
                    }
                    incomplete = "The cookies and small items are saved, but not %s. %s"
                            .formatted(
                                    section == LoginsSection.BULK ? "the largest items" : "the tabs",
                                    withheld == null ? e.getMessage() : "The pod does not give them.");
                }
            }
        }
        replaceWith(next, incomplete == null ? problem : incomplete, now);
        if (withheld != null) {
            throw withheld;
        }
        if (incomplete != null) {
            throw new Failure(incomplete);
        }
    }

    static Optional<Secret> read(Secrets api, String namespace, String name) throws Failure {
        try {
            return api.read(namespace, name);
        } catch (KubernetesClientException e) {
            throw new Failure("Cannot read Secret " + name + ": " + ApiWriter.causeOf(e));
        }
    }

    /** The bulk is always apart, so that a cookie which changes does not write it again. */
    private static boolean needsParts(Copy copy, LoginsSection section) {
        Section offered = copy.sections().get(section);
        return offered != null && (section == LoginsSection.BULK || offered.parts() > 1);
    }

    private void put(Secret next, LoginsSection section, Copy copy) throws Failure, IOException, InterruptedException {
        if (!needsParts(copy, section)) {
            byte[] gzip = copy.part(section, 0);
            // The logins come first, and always have room.
            int taken = section == LoginsSection.LOGINS
                    ? 0
                    : LoginSecret.inline(next, LoginsSection.LOGINS)
                            .map(it -> it.length)
                            .orElse(0);
            if (taken + gzip.length <= MAX_INLINE_BYTES) {
                LoginSecret.put(next, section, gzip);
                return;
            }
        }
        Section offered = requireNonNull(copy.sections().get(section));
        Optional<LoginSecret.Parts> stored = LoginSecret.parts(head, section);
        if (stored.filter(it -> it.revision().equals(offered.revision())).isEmpty()) {
            LoginSecret.Parts parts = LoginSecret.Parts.after(stored, section, offered.parts(), offered.revision());
            writeParts(parts, copy);
            LoginSecret.put(next, parts);
        }
    }

    private void writeParts(LoginSecret.Parts parts, Copy copy) throws Failure, IOException, InterruptedException {
        int written = 0;
        try {
            for (; written < parts.count(); written++) {
                Secret part = parts.part(head, written, copy.part(parts.section(), written));
                // One that a failure left behind is written over.
                Secret left =
                        read(api, namespace(), part.getMetadata().getName()).orElse(null);
                if (left != null && !part.getType().equals(left.getType())) {
                    throw new Failure(Verdict.nameTaken(left).message());
                }
                part.getMetadata()
                        .setResourceVersion(
                                left == null ? null : left.getMetadata().getResourceVersion());
                store(part);
            }
        } catch (Failure | IOException e) {
            // They would use up a quota to no purpose.
            remove(parts, written);
            throw e;
        }
    }

    private void replaceWith(Secret next, @Nullable String problem, Instant now) throws Failure {
        LoginSecret.finish(next, head, problem, now);
        if (!next.equals(head)) {
            store(next);
        }
        for (LoginsSection section : LoginsSection.values()) {
            LoginSecret.parts(head, section)
                    .filter(old -> !LoginSecret.parts(next, section).equals(Optional.of(old)))
                    .ifPresent(old -> remove(old, old.count()));
        }
    }

    private void remove(LoginSecret.Parts parts, int count) {
        try {
            IntStream.range(0, count).forEach(index -> api.remove(namespace(), parts.name(head, index)));
        } catch (KubernetesClientException e) {
            LOG.warn(
                    "Parts of an earlier copy stay until {} is deleted: {}",
                    head.getMetadata().getName(),
                    ApiWriter.causeOf(e));
        }
    }

    Secret store(Secret secret) throws Failure {
        try {
            return api.store(secret);
        } catch (KubernetesClientException e) {
            throw new Failure("Cannot write Secret " + secret.getMetadata().getName() + ": " + ApiWriter.causeOf(e));
        }
    }

    private String namespace() {
        return head.getMetadata().getNamespace();
    }
}
