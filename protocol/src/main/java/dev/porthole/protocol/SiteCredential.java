package dev.porthole.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.common.SavedText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * What signs in to a site, and where its owner lets it be used.
 *
 * @param revision differs whenever the rest does. It is made from the password, so only a Secret may keep it.
 * @param fields selectors for a form that is not found, by the names in {@link #FIELDS}
 */
public record SiteCredential(
        String name,
        String revision,
        Origins origins,
        Map<String, String> fields,
        @Nullable String username,
        @Nullable String password,
        @Nullable Totp totp,
        @Nullable Passkey passkey) {
    public static final List<String> FIELDS = List.of("username", "password", "code", "submit");
    public static final List<String> KEYS = List.of("origins", "fields", "username", "password", "totp", "passkey");
    public static final int MAX_BYTES = 8_192;

    /** Its message goes after the name of the key, and never quotes a secret. */
    public static final class Malformed extends Exception {
        private static final long serialVersionUID = 1;

        private final String key;

        Malformed(String key, String why) {
            super(why);
            this.key = key;
        }

        public String key() {
            return key;
        }
    }

    /** @param files the bytes of each of the {@link #KEYS} that there is, as people save or paste them */
    public static SiteCredential parse(String name, String salt, Map<String, byte[]> files) throws Malformed {
        Map<String, String> texts = new TreeMap<>();
        for (String key : KEYS) {
            byte[] bytes = files.getOrDefault(key, new byte[0]);
            if (bytes.length > MAX_BYTES) {
                throw new Malformed(key, "is longer than " + MAX_BYTES + " bytes");
            }
            // A password may end with a space, but no field takes the line break that a file ends with.
            String text = SavedText.of(ByteBuffer.wrap(bytes))
                    .orElseThrow(() -> new Malformed(key, "is not UTF-8 text"))
                    .replaceFirst("\n+\\z", "");
            if (!text.isBlank()) {
                texts.put(key, key.equals("password") ? text : text.strip());
            }
        }
        for (String key : List.of("username", "password")) {
            if (texts.getOrDefault(key, "").contains("\n")) {
                throw new Malformed(key, "has more than one line");
            }
        }
        if (!texts.containsKey("password") && !texts.containsKey("passkey")) {
            throw new Malformed("password", "is missing, and so is passkey");
        }
        String totp = texts.get("totp");
        String passkey = texts.get("passkey");
        return new SiteCredential(
                name,
                DigestUtils.sha256Hex(Wire.write(List.of(salt, texts))),
                Origins.parse(texts.getOrDefault("origins", "")),
                fieldsIn(texts.getOrDefault("fields", "{}")),
                texts.get("username"),
                texts.get("password"),
                totp == null ? null : Totp.parse(totp),
                passkey == null ? null : Passkey.parse(passkey));
    }

    private static Map<String, String> fieldsIn(String json) throws Malformed {
        Malformed malformed = new Malformed(
                "fields",
                "must be JSON such as {\"username\": \"#u\"}, with CSS selectors for some of "
                        + String.join(", ", FIELDS));
        try {
            JsonNode given = Wire.read(json.getBytes(UTF_8), JsonNode.class);
            if (!given.isObject()
                    || !given.propertyStream()
                            .allMatch(it -> FIELDS.contains(it.getKey())
                                    && it.getValue().isTextual())) {
                throw malformed;
            }
            return given.propertyStream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, it -> it.getValue().asText()));
        } catch (IOException e) {
            throw malformed;
        }
    }

    /** Ends a sentence that refuses an origin. */
    public String unlisted(String origin) {
        return origin + ", which credential '" + name + "' does not list. It lists " + origins + ".";
    }

    @Override
    public String toString() {
        return "SiteCredential[" + name + "]";
    }
}
