package dev.porthole.agent.api;

import java.nio.ByteBuffer;

/** An answer that is not JSON. */
public record Binary(String contentType, ByteBuffer bytes) {
    /** Bytes that a page or a caller supplied, which a browser must save and never show. */
    public static final String OPAQUE = "application/octet-stream";

    public Binary(String contentType, byte[] bytes) {
        this(contentType, ByteBuffer.wrap(bytes));
    }

    public byte[] toArray() {
        byte[] array = new byte[bytes.remaining()];
        bytes.duplicate().get(array);
        return array;
    }
}
