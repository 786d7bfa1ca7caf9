package dev.porthole.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A passkey as Playwright stores one. Its bytes are in base64url, and its private key in PKCS #8. */
public record Passkey(
        String id,
        String rpId,
        String userHandle,
        String privateKey,
        @Nullable String publicKey,
        long signCount) {
    static Passkey parse(String json) throws SiteCredential.Malformed {
        try {
            JsonNode given = Wire.read(json.getBytes(UTF_8), JsonNode.class);
            // Playwright's credentials.get() gives a list.
            return of(given.isArray() && given.size() == 1 ? given.path(0) : given);
        } catch (IOException e) {
            throw new SiteCredential.Malformed("passkey", "must be the JSON of one passkey, as Playwright stores it");
        }
    }

    public static Passkey of(JsonNode given) throws SiteCredential.Malformed {
        if (given.path("rpId").asText("").isBlank()) {
            throw new SiteCredential.Malformed("passkey", "must be one passkey with an rpId, as Playwright stores it");
        }
        return new Passkey(
                bytes(given, "id"),
                given.path("rpId").asText(),
                bytes(given, "userHandle"),
                bytes(given, "privateKey"),
                given.path("publicKey").textValue(),
                given.path("signCount").asLong());
    }

    private static String bytes(JsonNode given, String field) throws SiteCredential.Malformed {
        String text =
                given.path(field).asText("").replace('+', '-').replace('/', '_').replace("=", "");
        if (!text.matches("[\\w-]+") || text.length() % 4 == 1) {
            throw new SiteCredential.Malformed("passkey", "must have " + field + " in base64url");
        }
        return text;
    }

    public Passkey withCount(long count) {
        return new Passkey(id, rpId, userHandle, privateKey, publicKey, count);
    }

    @Override
    public String toString() {
        return "Passkey[" + rpId + "]";
    }
}
