package dev.porthole.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the operator collects what is to be archived from an agent, and brings it back to the next one. */
public final class Archiving {
    public static final int MAX_ITEMS = 50;
    public static final int MAX_ENTRIES = 500;
    public static final long MAX_ITEM_BYTES = 128L << 20;

    /** An item's path in its session's archive. No other is stored. */
    private static final Pattern PATH = Pattern.compile(
            "screenshots/\\d{1,16}\\.jpg|recordings/[0-9a-f-]{36}\\.(webm|json)|files/\\d{1,16}/[A-Za-z0-9][\\w.:@-]{0,63}/(?!\\.\\.?$)[\\w.%-]{1,765}");

    /** What the operator has stored since it last asked. The answer is the next {@link Batch}. */
    public record Receipt(String podUid, boolean restored, long lastSeq, List<String> paths) {}

    public record Item(String path, long sizeBytes) {}

    /**
     * @param restored false while the agent has yet to get what earlier pods archived, and then nothing else is set
     * @param entries of the timeline, masked and oldest first
     * @param present what the next pod is to get back, once these items are stored
     * @param ending whether the agent is stopping, and will have nothing more
     */
    public record Batch(
            boolean restored, List<JsonNode> entries, List<Item> items, List<String> present, boolean ending) {}

    /** What earlier pods had. The answer is a {@link Missing}. */
    public record Earlier(String podUid, List<String> present, List<JsonNode> entries) {}

    public record Missing(List<String> paths) {}

    /** @param seq of its entry in the timeline, which tells it from an earlier download of the same name */
    public record Download(long seq, String lane, String name) {
        public static Optional<Download> at(String path) {
            String[] parts = path.split("/", -1);
            try {
                return isPath(path) && parts[0].equals("files")
                        ? Optional.of(
                                new Download(Long.parseLong(parts[1]), parts[2], URLDecoder.decode(parts[3], UTF_8)))
                        : Optional.empty();
            } catch (IllegalArgumentException malformed) {
                return Optional.empty();
            }
        }

        public String path() {
            return "files/" + seq + "/" + lane + "/"
                    + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
        }
    }

    private Archiving() {}

    public static boolean isPath(@Nullable String path) {
        return path != null && PATH.matcher(path).matches();
    }

    public static String screenshot(long seq) {
        return "screenshots/" + seq + ".jpg";
    }
}
