package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.ProblemKind;
import dev.porthole.common.SavedText;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Netscape's file of cookies, as curl and export extensions write it. */
final class CookiesTxt {
    private static final String HTTP_ONLY = "#HttpOnly_";
    private static final Pattern BEGINNING = Pattern.compile("(?i)\\s*+(#|[^\\s\\[{]\\S*+[\\t ]++(TRUE|FALSE)\\b)");
    /** The domain, whether its subdomains count, the path, secure, the expiry, the name and the value. */
    private static final Pattern LINE =
            Pattern.compile("(?i)(\\S+)\\t(TRUE|FALSE)\\t([^\\t]*)\\t(TRUE|FALSE)\\t([^\\t]*)\\t([^\\t]*)(?:\\t(.*))?");

    private CookiesTxt() {}

    /** Its cookies, as an extension's list. Empty for a file of another form. */
    static Optional<JsonNode> read(byte[] file) {
        return SavedText.of(ByteBuffer.wrap(file))
                .filter(text -> BEGINNING.matcher(text).lookingAt())
                .map(text -> cookies(text.lines().toList()));
    }

    private static JsonNode cookies(List<String> lines) {
        ArrayNode cookies = Json.MAPPER.createArrayNode();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).stripLeading();
            boolean httpOnly = line.startsWith(HTTP_ONLY);
            if (line.isEmpty() || (line.startsWith("#") && !httpOnly)) {
                continue;
            }
            Matcher fields = LINE.matcher(httpOnly ? line.substring(HTTP_ONLY.length()) : line);
            if (!fields.matches()) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Nothing was changed. Line " + (i + 1)
                                + " of the cookies.txt must have seven fields with tabs between them. Copying may have turned those into spaces.");
            }
            cookies.addObject()
                    .put("domain", fields.group(1))
                    .put("hostOnly", fields.group(2).equalsIgnoreCase("FALSE"))
                    .put("path", fields.group(3))
                    .put("secure", fields.group(4))
                    .put("expires", fields.group(5).isEmpty() ? "0" : fields.group(5))
                    .put("name", fields.group(6))
                    .put("value", fields.group(7) == null ? "" : fields.group(7))
                    .put("httpOnly", httpOnly);
        }
        if (cookies.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The cookies.txt has no cookies. Sign in to the site, and export them again.");
        }
        return cookies;
    }
}
