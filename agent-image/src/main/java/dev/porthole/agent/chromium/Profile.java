package dev.porthole.agent.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.chromium.install.ChromiumFinder;
import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A context's Chromium profile, held by this agent alone from {@link #open} to {@link #close}. */
final class Profile implements AutoCloseable {
    static final String LOCK = "lock";

    private static final Logger LOG = LoggerFactory.getLogger(Profile.class);

    private static final Map<String, Object> PREFERENCES = Map.ofEntries(
            // No offer to restore pages after a kill.
            Map.entry("profile.exit_type", "Normal"),
            // Without it, closing the last tab deletes the session cookies.
            Map.entry("session.restore_on_startup", 1),
            // No connection that a page did not ask for, and no dictionary download.
            Map.entry("net.network_prediction_options", 2),
            Map.entry("browser.enable_spellchecking", false),
            Map.entry("spellcheck.dictionaries", List.of()),
            // No probes of name servers or portals after a page has failed.
            Map.entry("alternate_error_pages.enabled", false),
            // A password that a person types is not offered for saving, nor filled in again.
            Map.entry("credentials_enable_service", false),
            Map.entry("autofill.profile_enabled", false),
            Map.entry("autofill.credit_card_enabled", false),
            Map.entry("signin.allowed_on_next_startup", false),
            // print() would open a preview that holds the page up. Printing to a PDF still works.
            Map.entry("printing.enabled", false),
            // The agent's own windows start at the size that it asks for.
            Map.entry("browser.window_placement", Map.of()));

    private final Path folder;
    private final FileChannel lock;

    private Profile(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    static Profile open(Path context, Path chromium) {
        try {
            Path folder = Folders.createPrivate(context.resolve("profile"));
            Profile profile = new Profile(
                    folder,
                    FileChannel.open(context.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE));
            try {
                profile.takeOver(chromium);
                return profile;
            } catch (IOException | RuntimeException e) {
                profile.close();
                throw e;
            }
        } catch (IOException e) {
            throw ProblemKind.START_FAILED.because("UID " + Programs.uid() + " cannot write the profile in " + context
                    + " (" + e + "). Make the folder or volume writable for that user.");
        }
    }

    Path folder() {
        return folder;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            LOG.warn("Could not release the lock on {}", folder, e);
        }
    }

    private void takeOver(Path chromium) throws IOException {
        if (!tryLock()) {
            throw ProblemKind.START_FAILED.because("The profile in " + folder
                    + " is in use by another agent. Stop that one, or use another --state-dir or context.");
        }
        refuseLiveBrowser();
        refuseDowngrade(chromium);
        // Sole ownership is proven, so these are left over from a browser that is gone, perhaps on another host.
        for (String leftover : List.of("SingletonLock", "SingletonSocket", "SingletonCookie", "Default/Sessions")) {
            Folders.delete(folder.resolve(leftover));
        }
        writePreferences();
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    /** A Chromium that was started by hand, or outlived its agent, does not know of our lock. */
    private void refuseLiveBrowser() throws IOException {
        Path link = folder.resolve("SingletonLock");
        if (!Files.isSymbolicLink(link)) {
            return;
        }
        Matcher pid = Pattern.compile("-(\\d{1,9})$")
                .matcher(Files.readSymbolicLink(link).toString());
        if (pid.find()
                && ProcessHandle.of(Long.parseLong(pid.group(1)))
                        .flatMap(process -> process.info().commandLine())
                        .filter(command -> command.contains("--user-data-dir=" + folder))
                        .isPresent()) {
            throw ProblemKind.START_FAILED.because("The profile in " + folder + " is open in the browser with PID "
                    + pid.group(1) + ". Close it first.");
        }
    }

    private void refuseDowngrade(Path chromium) throws IOException {
        Path marker = folder.resolve("Last Version");
        if (!Files.exists(marker)) {
            return;
        }
        String last = new String(Files.readAllBytes(marker), UTF_8).strip();
        Optional<String> current = ChromiumFinder.version(chromium);
        if (last.matches("\\d{1,6}(\\.\\d+){3}") && current.isPresent() && major(last) > major(current.get())) {
            throw ProblemKind.START_FAILED.because("The profile in " + folder + " was last opened by Chromium " + last
                    + ", and this is the older " + current.get()
                    + ", which could damage it. Use a Chromium at least as new, or another context.");
        }
    }

    private static int major(String version) {
        return Integer.parseInt(version.substring(0, version.indexOf('.')));
    }

    private void writePreferences() throws IOException {
        Path file = Files.createDirectories(folder.resolve("Default")).resolve("Preferences");
        ObjectNode preferences = readPreferences(file);
        PREFERENCES.forEach((name, value) -> {
            ObjectNode parent = preferences;
            String[] path = name.split("\\.");
            for (int i = 0; i < path.length - 1; i++) {
                parent = parent.get(path[i]) instanceof ObjectNode child ? child : parent.putObject(path[i]);
            }
            parent.putPOJO(path[path.length - 1], value);
        });
        Folders.writeAtomically(file, Json.write(preferences));
    }

    private static ObjectNode readPreferences(Path file) throws IOException {
        try {
            return Files.exists(file) ? Json.parseObject(Files.readAllBytes(file)) : Json.object();
        } catch (Problem corrupt) {
            LOG.warn("{} is damaged, and starts afresh as Chromium would start it", file);
            return Json.object();
        }
    }
}
