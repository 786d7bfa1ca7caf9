package dev.porthole.protocol;

import static java.util.Objects.requireNonNullElse;

import java.net.IDN;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a credential may be used. Each is written as a browser writes an origin, but that it may start with a star. */
public record Origins(List<String> all) {
    private static final Pattern FORM =
            Pattern.compile("(?:(https?)://)?(\\*\\.)?([^\\s/?#@:*\\[]+|\\[[0-9a-f:]+])(?::([1-9]\\d{0,4}))?/?");

    /** One with no scheme is https. */
    static Origins parse(String list) throws SiteCredential.Malformed {
        List<String> all = new ArrayList<>();
        for (String given : list.toLowerCase(Locale.ROOT).split("[\\s,]+")) {
            if (!given.isEmpty()) {
                all.add(normal(given));
            }
        }
        if (all.isEmpty()) {
            throw new SiteCredential.Malformed(
                    "origins", "is missing. List where the credential may be used, such as https://shop.example.com");
        }
        return new Origins(all);
    }

    private static String normal(String given) throws SiteCredential.Malformed {
        Matcher parts = FORM.matcher(given);
        var malformed = new SiteCredential.Malformed(
                "origins",
                "must be a list such as \"https://shop.example.com, https://*.sso.example.com\", with no paths");
        // A star before one label would cover a whole top-level domain.
        if (!parts.matches() || (parts.group(2) != null && !parts.group(3).matches(".+\\..+"))) {
            throw malformed;
        }
        String scheme = requireNonNullElse(parts.group(1), "https");
        String port = parts.group(4) == null || parts.group(4).equals(scheme.equals("https") ? "443" : "80")
                ? ""
                : ":" + parts.group(4);
        try {
            return scheme + "://" + requireNonNullElse(parts.group(2), "") + IDN.toASCII(parts.group(3)) + port;
        } catch (IllegalArgumentException e) {
            throw malformed;
        }
    }

    /** @param origin as a browser writes it */
    public boolean has(String origin) {
        return all.stream().anyMatch(listed -> {
            int star = listed.indexOf('*');
            return star < 0
                    ? listed.equals(origin)
                    : origin.startsWith(listed.substring(0, star))
                            && origin.endsWith(listed.substring(star + 1))
                            && origin.length() >= listed.length();
        });
    }

    @Override
    public String toString() {
        return String.join(", ", all);
    }
}
