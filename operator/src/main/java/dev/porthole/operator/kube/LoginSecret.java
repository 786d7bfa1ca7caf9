package dev.porthole.operator.kube;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.porthole.protocol.LoginsSection;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a copy of login state, a context's or a session's own. A section is in the Secret itself, or in
 * further Secrets that an annotation names.
 */
public final class LoginSecret {
    /** Not the operator's usual mark, so that no watch of its other objects ever loads a megabyte of these. */
    public static final String MANAGER = Labels.MANAGER + "-logins";

    private static final String FORMAT = Labels.PREFIX + "format";
    private static final String WHOLE = "1";
    private static final String WITH_PARTS = "2";
    private static final String SAVED_AT = Labels.PREFIX + "saved-at";
    private static final String PROBLEM = Labels.PREFIX + "save-problem";
    /** Only on a cached copy, in place of its data. */
    private static final String FOREIGN = Labels.PREFIX + "foreign-content";

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxDocumentLength(64 << 20).build())
            .build();
    private static final String PART_KEY = "part";
    private static final String REVISION = Labels.PREFIX + "revision";
    private static final Pattern PARTS = Pattern.compile("([ab])/(\\d{1,2})/(\\w+)");

    /**
     * Where a section is, when it is not in the Secret itself.
     *
     * @param slot a or b in turn, so that the parts which the Secret names stay whole while the next are written
     */
    public record Parts(LoginsSection section, String slot, int count, String revision) {
        public static Parts after(Optional<Parts> stored, LoginsSection section, int count, String revision) {
            return new Parts(
                    section, stored.filter(it -> it.slot.equals("a")).isPresent() ? "b" : "a", count, revision);
        }

        public String name(Secret head, int index) {
            return String.join("-", head.getMetadata().getName(), section.label(), slot, String.valueOf(index));
        }

        /** It is owned by the Secret that names it, and so goes or stays with that. */
        public Secret part(Secret head, int index, byte[] bytes) {
            // spotless:off
            return new SecretBuilder()
                    .withNewMetadata()
                        .withNamespace(head.getMetadata().getNamespace()).withName(name(head, index))
                        .addToLabels(Labels.MANAGED_BY, MANAGER).addToAnnotations(REVISION, revision)
                        .withOwnerReferences(Labels.owner(head))
                    .endMetadata()
                    .withType(Labels.PREFIX + "login-state-part")
                    .addToData(PART_KEY, Base64.getEncoder().encodeToString(bytes))
                    .build();
            // spotless:on
        }

        /** Empty for a part of another copy. */
        public Optional<byte[]> bytesOf(Secret part) {
            return Labels.annotation(part, REVISION)
                    .filter(revision::equals)
                    .flatMap(_ -> SecretData.bytes(part, PART_KEY));
        }
    }

    private LoginSecret() {}

    public static Secret empty(ObjectMetaBuilder metadata) {
        return new SecretBuilder()
                .withMetadata(metadata.addToLabels(Labels.MANAGED_BY, MANAGER)
                        .addToAnnotations(FORMAT, WHOLE)
                        .build())
                .withType(Labels.PREFIX + "login-state")
                .build();
    }

    /** False for a later release's Secret, which is neither read nor overwritten. */
    public static boolean understood(Secret secret) {
        return Labels.annotation(secret, FORMAT)
                .filter(Set.of(WHOLE, WITH_PARTS)::contains)
                .isPresent();
    }

    public static boolean has(Secret secret, LoginsSection section) {
        return secret.getData().containsKey(key(section))
                || parts(secret, section).isPresent();
    }

    public static Optional<byte[]> inline(Secret secret, LoginsSection section) {
        return SecretData.bytes(secret, key(section));
    }

    public static Optional<Parts> parts(Secret secret, LoginsSection section) {
        return Labels.annotation(secret, partsKey(section))
                .map(PARTS::matcher)
                .filter(Matcher::matches)
                .map(it -> new Parts(section, it.group(1), Integer.parseInt(it.group(2)), it.group(3)));
    }

    public static Optional<String> savedAt(Secret secret) {
        return Labels.annotation(secret, SAVED_AT);
    }

    /** Why the copy is behind the browser, or is not all of its state. */
    public static Optional<String> problem(Secret secret) {
        return Labels.annotation(secret, PROBLEM);
    }

    /** Names what somebody has put into the Secret by hand, such as Playwright's storageState, which no browser would get. */
    public static Optional<String> foreignContent(Secret secret) {
        Set<String> keys =
                requireNonNullElse(secret.getData(), Map.<String, String>of()).keySet();
        return keys.stream()
                .filter(key -> Stream.of(LoginsSection.values()).noneMatch(it -> key(it).equals(key)))
                .sorted()
                .findFirst()
                .or(() -> inline(secret, LoginsSection.LOGINS)
                        .filter(it -> !isVersioned(it))
                        .map(_ -> key(LoginsSection.LOGINS)))
                .filter(_ -> understood(secret))
                .map(key ->
                        ("The key %s of Secret %s is not login state that Porthole wrote. Remove it. To use a storageState or a cookies.txt,"
                                        + " PUT it to /v1/browser/storage-state of a ReadWrite session.")
                                .formatted(key, secret.getMetadata().getName()))
                .or(() -> Labels.annotation(secret, FOREIGN));
    }

    /** For a cache. {@link #foreignContent} still answers afterwards. */
    static void dropData(Secret secret) {
        foreignContent(secret)
                .ifPresent(it -> secret.getMetadata().getAnnotations().put(FOREIGN, it));
        secret.setData(Map.of());
    }

    /** An agent writes the version first, so this reads a few bytes. */
    private static boolean isVersioned(byte[] gzip) {
        try (JsonParser json = JSON.createParser(new GZIPInputStream(new ByteArrayInputStream(gzip)))) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (field.equals("version")) {
                    return true;
                }
                json.nextToken();
                json.skipChildren();
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    public static void remove(Secret secret, LoginsSection section) {
        secret.getData().remove(key(section));
        secret.getMetadata().getAnnotations().remove(partsKey(section));
    }

    public static void put(Secret secret, LoginsSection section, byte[] gzip) {
        remove(secret, section);
        secret.getData().put(key(section), Base64.getEncoder().encodeToString(gzip));
    }

    public static void put(Secret secret, Parts parts) {
        remove(secret, parts.section);
        secret.getMetadata()
                .getAnnotations()
                .put(partsKey(parts.section), parts.slot + "/" + parts.count + "/" + parts.revision);
    }

    /** Completes a Secret whose sections have been set. It equals the stored one when there is nothing new. */
    public static void finish(Secret next, Secret stored, @Nullable String problem, Instant now) {
        var annotations = next.getMetadata().getAnnotations();
        boolean hasParts =
                Stream.of(LoginsSection.values()).anyMatch(it -> parts(next, it).isPresent());
        annotations.put(FORMAT, hasParts ? WITH_PARTS : WHOLE);
        if (!next.equals(stored)) {
            annotations.put(SAVED_AT, now.truncatedTo(ChronoUnit.SECONDS).toString());
        }
        annotations.compute(PROBLEM, (_, _) -> problem);
    }

    private static String key(LoginsSection section) {
        return section.label() + ".json.gz";
    }

    private static String partsKey(LoginsSection section) {
        return Labels.PREFIX + section.label() + "-parts";
    }
}
