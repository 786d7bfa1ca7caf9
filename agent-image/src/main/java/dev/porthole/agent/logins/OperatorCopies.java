package dev.porthole.agent.logins;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Assignment;
import dev.porthole.protocol.LoginsPart;
import dev.porthole.protocol.LoginsSection;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The copies that travel between this agent and the operator, in parts. */
public final class OperatorCopies {
    /** A field of the logins and of the bulk, which differs when the operator could not store the bulk. */
    private static final String DIGESTS = "bulk";

    /** @param sections {@code COUNT/REVISION} of each section that the copy has */
    @SuppressWarnings("ArrayRecordComponent")
    public record Part(byte[] bytes, Map<LoginsSection, String> sections) {}

    /** @param missing whether the copy lacks large items that it should have */
    record Received(SavedLogins logins, boolean missing) {}

    private final Map<LoginsSection, byte[]> outgoing = new EnumMap<>(LoginsSection.class);
    private final Map<LoginsSection, String> described = new EnumMap<>(LoginsSection.class);
    private final Map<LoginsSection, List<byte[]>> incoming = new EnumMap<>(LoginsSection.class);
    private @Nullable SavedLogins bulk;
    private Map<String, String> digests = Map.of();

    /** The bulk is compressed again only when it has changed. */
    synchronized void make(SavedLogins logins, SavedTabs tabs) {
        LoginSplit split = LoginSplit.of(logins);
        SavedLogins large = split.bulk();
        if (large == null) {
            outgoing.remove(LoginsSection.BULK);
            described.remove(LoginsSection.BULK);
            digests = Map.of();
        } else if (!large.equals(bulk)) {
            digests = split.digests();
            offer(LoginsSection.BULK, large.toJson().putPOJO(DIGESTS, digests));
        }
        bulk = large;
        offer(LoginsSection.LOGINS, split.small().toJson().putPOJO(DIGESTS, digests));
        offer(LoginsSection.TABS, tabs.toJson());
    }

    public synchronized Optional<Part> part(LoginsSection section, int index) {
        byte[] whole = outgoing.get(section);
        long from = (long) index * LoginsSection.PART_BYTES;
        if (whole == null || index < 0 || from >= whole.length) {
            return Optional.empty();
        }
        int to = (int) Math.min(whole.length, from + LoginsSection.PART_BYTES);
        return Optional.of(new Part(Arrays.copyOfRange(whole, (int) from, to), Map.copyOf(described)));
    }

    public synchronized void receive(LoginsPart part) {
        if (part.index() == 0) {
            incoming.put(part.section(), new ArrayList<>());
        }
        List<byte[]> earlier = incoming.getOrDefault(part.section(), List.of());
        if (earlier.size() != part.index()) {
            throw ProblemKind.UNAVAILABLE.because(
                    "Earlier parts of the login state are missing. Send it again from the first part.");
        }
        earlier.add(part.bytes());
    }

    /** An agent that was restarted between two parts must not take the assignment that names them. */
    public synchronized void requireWhole(Assignment.Logins given) {
        partsOf(given).forEach((section, count) -> {
            if (incoming.getOrDefault(section, List.of()).size() != count) {
                throw ProblemKind.UNAVAILABLE.because(
                        "Parts of the login state are missing. Send it again from the first part.");
            }
        });
    }

    synchronized Optional<Received> takeLogins(Assignment.Logins given) throws StoredFormat.Unreadable {
        byte[] small = Optional.ofNullable(given.gzip())
                .or(() -> take(given, LoginsSection.LOGINS))
                .orElse(null);
        byte[] large = take(given, LoginsSection.BULK).orElse(null);
        if (small == null) {
            return Optional.empty();
        }
        JsonNode root = StoredFormat.gunzip(small);
        JsonNode rest = large == null ? null : StoredFormat.gunzip(large);
        JsonNode wanted = root.path(DIGESTS);
        Predicate<String> current = name -> rest != null
                && wanted.has(name)
                && wanted.path(name).equals(rest.path(DIGESTS).path(name));
        SavedLogins joined =
                new LoginSplit(SavedLogins.read(root), rest == null ? null : SavedLogins.read(rest)).joined(current);
        return Optional.of(new Received(
                joined, !wanted.propertyStream().map(Map.Entry::getKey).allMatch(current)));
    }

    /** Tabs that cannot be read cost no login. */
    synchronized Optional<SavedTabs> takeTabs(Assignment.Logins given) {
        byte[] gzip = take(given, LoginsSection.TABS).orElse(null);
        try {
            return gzip == null ? Optional.empty() : Optional.of(SavedTabs.read(StoredFormat.gunzip(gzip)));
        } catch (StoredFormat.Unreadable e) {
            return Optional.empty();
        }
    }

    private Optional<byte[]> take(Assignment.Logins given, LoginsSection section) {
        return Optional.ofNullable(incoming.remove(section))
                .filter(_ -> partsOf(given).containsKey(section))
                .map(parts -> {
                    ByteArrayOutputStream whole = new ByteArrayOutputStream();
                    parts.forEach(whole::writeBytes);
                    return whole.toByteArray();
                });
    }

    private void offer(LoginsSection section, JsonNode document) {
        byte[] gzip = StoredFormat.gzip(document);
        outgoing.put(section, gzip);
        described.put(
                section, Math.ceilDiv(gzip.length, LoginsSection.PART_BYTES) + "/" + UUID.nameUUIDFromBytes(gzip));
    }

    private static Map<LoginsSection, Integer> partsOf(Assignment.Logins given) {
        return requireNonNullElse(given.parts(), Map.of());
    }
}
