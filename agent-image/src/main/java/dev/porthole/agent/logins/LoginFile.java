package dev.porthole.agent.logins;

import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A context's saved logins, used only under its profile's lock. What it cannot read, it never overwrites. */
final class LoginFile {
    static final String NAME = "logins.json";

    private final Path path;
    private volatile @Nullable SavedLogins content;
    private volatile @Nullable String trouble;
    private volatile @Nullable String writeFailure;
    private volatile boolean leftAlone;

    LoginFile(Path context) {
        path = context.resolve(NAME);
        try {
            open();
        } catch (NoSuchFileException neverSaved) {
            // A new context, or a profile that was copied in by hand.
        } catch (IOException e) {
            leaveAlone("cannot be read by UID " + Programs.uid() + " (" + e + ")");
        }
    }

    @Nullable
    SavedLogins content() {
        return content;
    }

    /** Whether it may hold logins that this agent does not have. */
    boolean isLeftAlone() {
        return leftAlone;
    }

    Stream<String> troubles() {
        return Stream.concat(Stream.ofNullable(writeFailure), Stream.ofNullable(trouble));
    }

    synchronized void save(SavedLogins next) {
        if (leftAlone || next.equals(content)) {
            return;
        }
        try {
            Folders.writeAtomically(path, Json.write(next.toJson()));
            content = next;
            writeFailure = null;
        } catch (IOException e) {
            writeFailure = "UID " + Programs.uid() + " cannot write " + path + " (" + e + ").";
        }
    }

    private void open() throws IOException {
        try {
            content = SavedLogins.read(StoredFormat.parse(Files.readAllBytes(path)));
        } catch (StoredFormat.Unreadable e) {
            if (e.newer()) {
                leaveAlone(String.valueOf(e.getMessage()));
            } else {
                Path aside = path.resolveSibling("logins.damaged-" + System.currentTimeMillis() + ".json");
                Files.move(path, aside);
                trouble = path + " is damaged, and was not restored. It is kept as " + aside.getFileName() + ".";
            }
        }
    }

    private void leaveAlone(String why) {
        leftAlone = true;
        trouble = path + " " + why + ". It is left as it is, and logins are neither restored from it nor saved.";
    }
}
