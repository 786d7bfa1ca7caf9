package dev.porthole.agent.logins.signin;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.SiteCredential;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads {@code --credentials}: a folder for each credential, with a file for each key. */
final class CredentialFolder {
    private CredentialFolder() {}

    /** @param malformed hears of each folder that is left out */
    static List<SiteCredential> read(Path root, Consumer<Problem> malformed) {
        try (Stream<Path> entries = Files.list(root)) {
            List<SiteCredential> all = new ArrayList<>();
            for (Path folder : entries.filter(Files::isDirectory)
                    .filter(it -> !it.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList()) {
                try {
                    all.add(one(folder));
                } catch (Problem e) {
                    malformed.accept(e);
                }
            }
            if (all.isEmpty() && Files.exists(root.resolve("origins"))) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "--credentials names one credential's own folder. Name the folder above it.");
            }
            return all;
        } catch (IOException e) {
            throw ProblemKind.INVALID_REQUEST.because("The credentials in " + root + " cannot be read: " + e);
        }
    }

    private static SiteCredential one(Path folder) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (String key : SiteCredential.KEYS) {
            if (Files.exists(folder.resolve(key))) {
                try (InputStream file = Files.newInputStream(folder.resolve(key))) {
                    files.put(key, file.readNBytes(SiteCredential.MAX_BYTES + 1));
                }
            }
        }
        try {
            return SiteCredential.parse(folder.getFileName().toString(), "", files);
        } catch (SiteCredential.Malformed e) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The file " + folder.resolve(e.key()) + " " + e.getMessage() + ".");
        }
    }
}
