package dev.porthole.agent.chromium;

import dev.porthole.common.ProblemKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Where each context is kept in the state folder. */
public record ContextFolders(Path stateDir) {
    static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");

    public Path root() {
        return stateDir.toAbsolutePath().normalize().resolve("browser-contexts");
    }

    /** The folder of a context that exists. The default one always does. */
    public Path of(String id) {
        if (id.equals(Launch.DEFAULT_CONTEXT) || (ID.matcher(id).matches() && Files.isDirectory(root().resolve(id)))) {
            return root().resolve(id);
        }
        throw ProblemKind.NOT_FOUND.because("There is no context with id '" + id + "'. GET /contexts lists them.");
    }
}
