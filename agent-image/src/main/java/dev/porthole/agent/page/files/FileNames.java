package dev.porthole.agent.page.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.common.ProblemKind;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;

/** Names of files. They go to and from paths as URIs, which are UTF-8 whatever the JVM's locale is. */
final class FileNames {
    static final int MAX_BYTES = 255;
    private static final Pattern FORBIDDEN = Pattern.compile("[/\\\\\\p{Cntrl}]");

    private FileNames() {}

    static boolean isValid(String name) {
        return !Set.of("", ".", "..").contains(name)
                && !FORBIDDEN.matcher(name).find()
                && name.getBytes(UTF_8).length <= MAX_BYTES;
    }

    static Path resolve(Path folder, String name) {
        if (!isValid(name)) {
            throw ProblemKind.INVALID_REQUEST.because("A file's name must have 1 to " + MAX_BYTES
                    + " bytes, and no slash, backslash or control character.");
        }
        String base = folder.toUri().toString();
        return Path.of(URI.create((base.endsWith("/") ? base : base + "/") + escape(name)));
    }

    static Path parse(String absolute) {
        return Path.of(URI.create("file://" + escape(absolute).replace("%2F", "/")));
    }

    static String text(Path path) {
        return path.toUri().getPath().replaceFirst("/$", "");
    }

    static String nameOf(Path path) {
        String text = text(path);
        return text.substring(text.lastIndexOf('/') + 1);
    }

    /** A valid name near the one that a site suggested: {@code a.txt}, and for later copies {@code a (1).txt}. */
    static String variant(String suggested, int copy) {
        String name = FORBIDDEN.matcher(suggested).replaceAll("_");
        int dot = name.lastIndexOf('.');
        String extension = dot > 0 && name.length() - dot <= 16 ? name.substring(dot) : "";
        String stem = name.substring(0, name.length() - extension.length());
        String tail = (copy == 0 ? "" : " (" + copy + ")") + extension;
        while ((stem + tail).getBytes(UTF_8).length > MAX_BYTES) {
            stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
        }
        return isValid(stem + tail) ? stem + tail : "download";
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
