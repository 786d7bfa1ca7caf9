package dev.porthole.agent.page.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;

/**
 * The document or worker that made a request. When that goes, the browser often says no more about its requests.
 *
 * @param frameId empty for a worker's request and for a WebSocket
 * @param loaderId names the document; empty for those too, and for a worker's script
 * @param navigation whether the request is for the frame's next document, and so outlasts this one
 */
record Requester(CdpSession session, String frameId, String loaderId, boolean navigation) {
    static Requester of(CdpSession session, JsonNode event) {
        String loaderId = event.path("loaderId").asText();
        return new Requester(
                session,
                event.path("frameId").asText(),
                loaderId,
                loaderId.equals(event.path("requestId").asText()));
    }

    boolean startsWorker() {
        return loaderId.isEmpty() && !frameId.isEmpty();
    }

    /** Whether it went when this frame of its tab got a new document. */
    boolean isReplacedBy(JsonNode frame) {
        boolean sameFrame = frameId.equals(frame.path("id").asText());
        return sameFrame
                ? !navigation && !loaderId.equals(frame.path("loaderId").asText())
                : !frame.has("parentId");
    }

    /** A frame that moves to another process leaves its session, while its navigation goes on. */
    boolean endsWith(CdpSession ended) {
        return session.equals(ended) && !navigation;
    }
}
