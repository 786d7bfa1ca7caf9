package dev.porthole.agent.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The Chromium profiles in the state folder. */
public record Contexts(ContextFolders folders, Supervisor supervisor) {
    public static final int MAX_CONTEXTS = 100;
    private static final String LABEL = "context.json";
    private static final int LABEL_VERSION = 1;

    /** A profile: one set of cookies, storage and history. */
    public record BrowserContextInfo(
            @Doc("What POST /start takes as contextId.") String id, String name, Instant createdAt, long sizeBytes) {}

    private record Label(int version, String name, Instant createdAt) {}

    /** The default one first, and the others by age. */
    public List<BrowserContextInfo> list() {
        return Stream.concat(
                        Stream.of(describe(Launch.DEFAULT_CONTEXT)),
                        madeIds().stream()
                                .map(this::describe)
                                .sorted(Comparator.comparing(BrowserContextInfo::createdAt)))
                .toList();
    }

    public synchronized BrowserContextInfo create(String name) {
        if (madeIds().size() + 1 >= MAX_CONTEXTS) {
            throw ProblemKind.TOO_LARGE.because(
                    "There may be at most " + MAX_CONTEXTS + " contexts. Remove one with DELETE /contexts/{id}.");
        }
        String id = UUID.randomUUID().toString();
        try {
            Folders.writeAtomically(
                    Folders.createPrivate(folders.root().resolve(id)).resolve(LABEL),
                    Json.write(new Label(LABEL_VERSION, name, Instant.now())));
        } catch (IOException e) {
            throw unwritable(e);
        }
        return describe(id);
    }

    public void delete(String id) {
        if (id.equals(Launch.DEFAULT_CONTEXT)) {
            throw ProblemKind.INVALID_REQUEST.because("The default context cannot be deleted.");
        }
        // The supervisor is asked first, since closing any handle on a lock's file ends this process's own lock.
        supervisor.withoutContext(id, () -> {
            Path folder = folders.of(id);
            try (FileChannel lock = FileChannel.open(
                    folder.resolve(Profile.LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                if (lock.tryLock() == null) {
                    throw ProblemKind.ALREADY_ACTIVE.because(
                            "Another agent is running on context '" + id + "'. Stop that one first.");
                }
                Folders.delete(folder);
            } catch (IOException e) {
                throw unwritable(e);
            }
        });
    }

    private List<String> madeIds() {
        if (!Files.isDirectory(folders.root())) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(folders.root())) {
            return all.filter(Files::isDirectory)
                    .map(folder -> String.valueOf(folder.getFileName()))
                    .filter(id -> ContextFolders.ID.matcher(id).matches() && !id.equals(Launch.DEFAULT_CONTEXT))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private BrowserContextInfo describe(String id) {
        Path folder = folders.root().resolve(id);
        Label label = label(id, folder);
        return new BrowserContextInfo(id, label.name, label.createdAt, Folders.size(folder));
    }

    /**
     * The default context has no label, and neither has a profile that was copied in by hand. A label is never written
     * again, so one of any version is read for the fields that it has.
     */
    private static Label label(String id, Path folder) {
        try {
            JsonNode saved = Json.MAPPER.readTree(Files.readAllBytes(folder.resolve(LABEL)));
            return new Label(
                    LABEL_VERSION,
                    saved.path("name").asText(id),
                    Instant.parse(saved.path("createdAt").asText()));
        } catch (IOException | java.time.DateTimeException unlabelled) {
            try {
                return new Label(
                        LABEL_VERSION,
                        id,
                        Files.readAttributes(folder, BasicFileAttributes.class)
                                .creationTime()
                                .toInstant());
            } catch (IOException neverOpened) {
                return new Label(LABEL_VERSION, id, Instant.now());
            }
        }
    }

    private Problem unwritable(IOException e) {
        return ProblemKind.INTERNAL.because("UID " + Programs.uid() + " cannot write in " + folders.root() + " (" + e
                + "). Make the folder or volume writable for that user.");
    }
}
