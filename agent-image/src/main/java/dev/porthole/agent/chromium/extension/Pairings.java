package dev.porthole.agent.chromium.extension;

import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The paired profiles, in a file that only its owner can read. */
final class Pairings {
    private static final int VERSION = 1;

    private record Stored(int version, List<Pairing> profiles) {}

    private final Path file;
    private volatile List<Pairing> all = List.of();

    Pairings(Path stateDir) {
        file = stateDir.resolve("pairings.json");
        try {
            if (Files.exists(file)) {
                Stored stored = Json.MAPPER.readValue(file.toFile(), Stored.class);
                if (stored.version != VERSION) {
                    throw unreadable(
                            "It has version " + stored.version + ", and this agent reads version " + VERSION + ".");
                }
                all = List.copyOf(stored.profiles);
            }
        } catch (IOException e) {
            // The parser's words would quote a key.
            throw unreadable("It is damaged, or belongs to another user.");
        }
    }

    List<Pairing> all() {
        return all;
    }

    Optional<Pairing> withId(String id) {
        return all.stream().filter(it -> it.id().equals(id)).findFirst();
    }

    /** It takes the place of a pairing with the same id or name. */
    synchronized void put(Pairing pairing) {
        if (!all.contains(pairing)) {
            Stream<Pairing> others = all.stream()
                    .filter(it -> !it.id().equals(pairing.id()) && !it.name().equalsIgnoreCase(pairing.name()));
            save(Stream.concat(others, Stream.of(pairing)).toList());
        }
    }

    synchronized void remove(String id) {
        save(all.stream().filter(it -> !it.id().equals(id)).toList());
    }

    private void save(List<Pairing> profiles) {
        try {
            Folders.writeAtomically(file, Json.write(new Stored(VERSION, profiles)));
        } catch (IOException e) {
            throw ProblemKind.INTERNAL.because("The agent cannot write its pairings.json. Run doctor --extension.");
        }
        all = profiles;
    }

    private Problem unreadable(String why) {
        return ProblemKind.START_FAILED.because(
                file + " cannot be read. " + why + " Delete it to pair the profiles again.");
    }
}
