package dev.porthole.agent.logins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** An operator's copy of nobody's logins, for warming the JVM up. Making one touches no browser and no file. */
public final class WarmUpCopy {
    private static final String JSON = """
            {"version": 1, "savedAt": "2026-01-01T00:00:00Z", "state": {
              "cookies": [{"name": "a", "value": "1", "domain": "127.0.0.1", "path": "/", "expires": -1}],
              "origins": [{"origin": "http://127.0.0.1", "localStorage": [{"name": "a", "value": "1"}]}]}}
            """;

    private WarmUpCopy() {}

    /** It is read back as well, as an assignment's copy would be. */
    public static byte[] gzip() throws IOException {
        try {
            byte[] gzip = StoredFormat.gzip(LoginSplit.of(SavedLogins.read(StoredFormat.parse(JSON.getBytes(UTF_8))))
                    .small()
                    .toJson());
            SavedLogins.read(StoredFormat.gunzip(gzip));
            return gzip;
        } catch (StoredFormat.Unreadable e) {
            throw new IOException("The made-up copy " + e.getMessage(), e);
        }
    }
}
