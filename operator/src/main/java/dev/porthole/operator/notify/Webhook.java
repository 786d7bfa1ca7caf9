package dev.porthole.operator.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/**
 * Its URL is a secret, so only its name is ever shown.
 *
 * @param ofChart whether the platform's own team set it, and not a namespace's
 */
public record Webhook(String name, String url, @Nullable String signingKey, boolean ofChart) {
    private static final String ENCODED = "whsec_";

    /** A value that is made from a file ends with a line break. */
    public Webhook {
        url = url.strip();
        signingKey = signingKey == null || signingKey.isBlank() ? null : signingKey.strip();
    }

    /** Says that this webhook has had that notification. */
    String mark(Notification notification) {
        return DigestUtils.sha256Hex(name + notification.id()).substring(0, 12);
    }

    /** As the Standard Webhooks specification has them, so that its libraries check them. */
    Map<String, String> headers(String id, byte[] body, Instant now) {
        Map<String, String> headers =
                new HashMap<>(Map.of("webhook-id", id, "webhook-timestamp", String.valueOf(now.getEpochSecond())));
        if (signingKey != null) {
            byte[] key = signingKey.startsWith(ENCODED)
                    ? Base64.getDecoder().decode(signingKey.substring(ENCODED.length()))
                    : signingKey.getBytes(UTF_8);
            byte[] signature = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key)
                    .hmac(id + "." + now.getEpochSecond() + "." + new String(body, UTF_8));
            headers.put("webhook-signature", "v1," + Base64.getEncoder().encodeToString(signature));
        }
        return headers;
    }

    @Override
    public String toString() {
        return name;
    }
}
