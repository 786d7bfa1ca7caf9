package dev.porthole.agent.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.porthole.agent.support.Folders;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ids of revoked tokens. A file keeps them for the next agent, and in a cluster the operator for the next pod. */
final class Revocations {
    private static final Logger LOG = LoggerFactory.getLogger(Revocations.class);

    private final Path file;
    private volatile List<String> ids;

    Revocations(Path file) {
        this.file = file;
        try {
            ids = Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (IOException e) {
            throw ProblemKind.START_FAILED.because("The revoked tokens in " + file + " cannot be read (" + e
                    + "). Make the file readable for the agent's user.");
        }
    }

    List<String> ids() {
        return ids;
    }

    boolean ends(Grant grant) {
        return grant.lineage().stream().anyMatch(ids::contains);
    }

    /** Takes in those that the operator has stored, and forgets those of other sessions. */
    synchronized void merge(List<String> stored, Tokens tokens, Instant now) {
        ids = tokens.unexpired(Stream.concat(stored.stream(), ids.stream()), now);
    }

    /** False when the file could not be written. The token is revoked all the same. */
    synchronized boolean add(String id, Tokens tokens, Instant now) {
        List<String> next = tokens.unexpired(Stream.concat(ids.stream(), Stream.of(id)), now);
        if (!next.contains(id)) {
            throw ProblemKind.TOO_LARGE.because("A session keeps " + Tokens.MAX_REVOKED
                    + " revoked tokens until they expire. Replace the session's own token, which revokes them all.");
        }
        ids = next;
        try {
            Folders.createPrivate(requireNonNull(file.getParent()));
            Folders.writeAtomically(file, String.join("\n", next).getBytes(UTF_8));
            return true;
        } catch (IOException e) {
            LOG.warn("Cannot write {}: {}", file, e.toString());
            return false;
        }
    }
}
