package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** What the stored documents have in common: a version, and gzip on their way to the operator. */
final class StoredFormat {
    /** Fields are only added within a version. */
    static final int VERSION = 1;

    private static final int MAX_BYTES = 64 << 20;

    /** Its message goes after the name of the file or copy. */
    static final class Unreadable extends Exception {
        private final boolean newer;

        private Unreadable(String message, boolean newer) {
            super(message);
            this.newer = newer;
        }

        /** Whether a later release wrote it. Otherwise it is damaged. */
        boolean newer() {
            return newer;
        }
    }

    private StoredFormat() {}

    static ObjectNode document() {
        return Json.object().put("version", VERSION);
    }

    static JsonNode parse(byte[] json) throws Unreadable {
        JsonNode root;
        try {
            root = Json.parse(json);
        } catch (Problem e) {
            throw damaged();
        }
        int version = root.path("version").asInt();
        if (version > VERSION) {
            throw new Unreadable("has version " + version + ", and this agent reads version " + VERSION, true);
        }
        if (version < 1) {
            throw damaged();
        }
        return root;
    }

    static JsonNode gunzip(byte[] gzip) throws Unreadable {
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(gzip))) {
            return parse(json.readNBytes(MAX_BYTES));
        } catch (IOException e) {
            throw damaged();
        }
    }

    static byte[] gzip(JsonNode document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream json = new GZIPOutputStream(bytes)) {
            Json.MAPPER.writeValue(json, document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Unreadable damaged() {
        return new Unreadable("is damaged", false);
    }
}
