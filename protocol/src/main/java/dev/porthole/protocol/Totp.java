package dev.porthole.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Makes one-time codes, as RFC 6238 has them.
 *
 * @param seed base32, in upper case and with no padding
 * @param period in seconds
 */
public record Totp(String seed, String algorithm, int digits, int period) {
    /** Takes a bare seed or an otpauth URI. */
    static Totp parse(String text) throws SiteCredential.Malformed {
        Map<String, String> given =
                text.toLowerCase(Locale.ROOT).startsWith("otpauth") ? parameters(text) : Map.of("secret", text);
        String seed =
                given.getOrDefault("secret", "").replaceAll("(?U)[\\s=-]", "").toUpperCase(Locale.ROOT);
        String algorithm =
                given.getOrDefault("algorithm", "SHA1").replace("-", "").toUpperCase(Locale.ROOT);
        String digits = given.getOrDefault("digits", "6");
        String period = given.getOrDefault("period", "30");
        require(
                seed.matches("[A-Z2-7]{10,}"),
                "must be the seed that the site showed, in letters and the digits 2 to 7, or its otpauth://totp/ URI");
        require(algorithm.matches("SHA(1|256|512)"), "must have the algorithm SHA1, SHA256 or SHA512");
        require(digits.matches("[6-9]|10"), "must have 6 to 10 digits");
        require(period.matches("[1-9]\\d{0,2}"), "must have a period of 1 to 999 seconds");
        return new Totp(seed, algorithm, Integer.parseInt(digits), Integer.parseInt(period));
    }

    private static Map<String, String> parameters(String uri) throws SiteCredential.Malformed {
        require(
                uri.matches("(?is)otpauth://totp[/?].*"),
                "must be an otpauth://totp/ URI. Codes that are counted, and an app's export, do not work");
        Map<String, String> found = new HashMap<>();
        for (String pair : uri.substring(uri.indexOf('?') + 1).split("&(amp;)?")) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2 && parts[1].matches("(?s)([^%]|%\\p{XDigit}{2}){1,256}")) {
                found.put(parts[0].toLowerCase(Locale.ROOT), URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return found;
    }

    private static void require(boolean holds, String why) throws SiteCredential.Malformed {
        if (!holds) {
            throw new SiteCredential.Malformed("totp", why);
        }
    }

    public String codeAt(Instant time) {
        byte[] hash = new HmacUtils("Hmac" + algorithm, new Base32().decode(seed))
                .hmac(ByteBuffer.allocate(Long.BYTES)
                        .putLong(time.getEpochSecond() / period)
                        .array());
        int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
        return String.format(Locale.ROOT, "%010d", number).substring(10 - digits);
    }

    /** When the code of that time gives way to the next. */
    public Instant endOfCodeAt(Instant time) {
        return Instant.ofEpochSecond((time.getEpochSecond() / period + 1) * period);
    }

    @Override
    public String toString() {
        return "Totp";
    }
}
