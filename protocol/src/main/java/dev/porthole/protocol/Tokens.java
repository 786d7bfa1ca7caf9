package dev.porthole.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * One session's tokens. Its root token is random and has scope {@code full}. Every other is {@code ph1.GRANT.MAC},
 * keyed by the root token and bound to the session's UID, so replacing the root token revokes them all.
 */
public final class Tokens {
    private static final String PREFIX = "ph1.";
    private static final String MAC = "HmacSHA256";
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private static final Pattern ROOT = Pattern.compile("ph_[\\w-]{43}");
    private static final Pattern ANY = Pattern.compile(ROOT.pattern() + "|ph1\\.[\\w-]+\\.[\\w-]{43}");

    private static final Pattern ID = Pattern.compile("([0-9a-f]{12}-([0-9a-f]{1,10}))-([0-9a-f]{8})");
    /** So many fit into an agent's report and a session's status. */
    public static final int MAX_REVOKED = 500;

    private final String root;
    private final String sessionUid;

    public Tokens(String root, String sessionUid) {
        this.root = root;
        this.sessionUid = sessionUid;
    }

    public static String newRootToken() {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        return "ph_" + BASE64.encodeToString(random);
    }

    /** True for text of the form that {@link #newRootToken()} gives. */
    public static boolean isRoot(String text) {
        return ROOT.matcher(text).matches();
    }

    /** True for text of the form of any session's token. */
    public static boolean isOne(String text) {
        return ANY.matcher(text).matches();
    }

    /** Hides every token, of any session, in text that more people can read than its Secret. */
    public static String masked(String text) {
        return ANY.matcher(text).replaceAll("***");
    }

    /** The same grant always gives the same token. */
    public String mint(Grant grant) {
        String signed = PREFIX + BASE64.encodeToString(Wire.write(grant));
        return signed + "." + mac(signed);
    }

    /**
     * No list of tokens is kept. So an id proves by itself that it is of this session, and says until when its
     * revocation has to be remembered.
     */
    public String newId(Instant expiresAt) {
        byte[] random = new byte[6];
        new SecureRandom().nextBytes(random);
        String said = HexFormat.of().formatHex(random) + "-" + Long.toHexString(expiresAt.getEpochSecond() + 1);
        return said + "-" + check(said);
    }

    /** When the token with that id has expired. Empty for text that is no id of this session's tokens. */
    public Optional<Instant> endOf(String id) {
        Matcher parts = ID.matcher(id);
        return parts.matches() && same(parts.group(3), check(parts.group(1)))
                ? Optional.of(Instant.ofEpochSecond(Long.parseLong(parts.group(2), 16)))
                : Optional.empty();
    }

    /** The ids, once each, of this session's tokens that have yet to expire. */
    public List<String> unexpired(Stream<String> ids, Instant now) {
        return ids.distinct()
                .filter(id -> endOf(id).filter(now::isBefore).isPresent())
                .limit(MAX_REVOKED)
                .toList();
    }

    /** Empty for a token that is altered, expired, or another session's. */
    public Optional<Grant> verify(String token, Instant now) {
        return read(token).filter(it -> it.expiresAt() == null || now.isBefore(it.expiresAt()));
    }

    /** As {@link #verify}, for a token of any age. */
    public Optional<Grant> read(String token) {
        if (same(token, root)) {
            return Optional.of(Grant.of(Scope.FULL));
        }
        int dot = token.lastIndexOf('.');
        if (!token.startsWith(PREFIX)
                || dot < PREFIX.length()
                || !same(token.substring(dot + 1), mac(token.substring(0, dot)))) {
            return Optional.empty();
        }
        try {
            Grant grant = Wire.read(Base64.getUrlDecoder().decode(token.substring(PREFIX.length(), dot)), Grant.class);
            return Optional.of(grant);
        } catch (IOException | IllegalArgumentException unreadable) {
            return Optional.empty();
        }
    }

    private String check(String said) {
        return HexFormat.of().formatHex(Base64.getUrlDecoder().decode(mac("id " + said)), 0, 4);
    }

    private String mac(String signed) {
        try {
            Mac mac = Mac.getInstance(MAC);
            mac.init(new SecretKeySpec(root.getBytes(UTF_8), MAC));
            return BASE64.encodeToString(mac.doFinal((sessionUid + "\n" + signed).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean same(String given, String expected) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
