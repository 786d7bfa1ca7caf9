package dev.porthole.agent.page.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Base64;
import java.util.Enumeration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps each PDF that a tab shows among its lane's files. The bytes come from Chromium's viewer, since a second request
 * would fail for a link that works once, or for the answer to a form.
 */
public final class ShownPdfs implements PageListener {
    private static final String VIEWER = "chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai";
    private static final long LOAD_MILLIS = 300_000;
    /** An action's answer waits so long for the file's name. */
    private static final long NAME_MILLIS = 10_000;

    private static final Bundle<ViewerScript> SCRIPT = new Bundle<>("pdf-viewer", ViewerScript.class);

    interface ViewerScript {
        PdfFile open();

        String next();
    }

    record PdfFile(String name, long size) {}

    private final FileStore files;
    private final Map<Tab, CompletableFuture<StoredFile>> shown = new ConcurrentHashMap<>();

    public ShownPdfs(FileStore files) {
        this.files = files;
    }

    /** The file of the PDF that is the tab's page, if one is. */
    public Optional<StoredFile> in(Tab tab, Deadline deadline) {
        return Optional.ofNullable(shown.get(tab)).map(file -> deadline.await(file, "the PDF to load"));
    }

    /** Its name, unless it is slow to come or cannot be kept. Reading the page then says why. */
    public Optional<String> nameIn(Tab tab, Deadline deadline) {
        try {
            return in(tab, deadline.atMost(NAME_MILLIS)).map(StoredFile::name);
        } catch (Problem notKept) {
            return Optional.empty();
        }
    }

    @Override
    public void sessionAttached(Tab tab, CdpSession session) {
        if (session.equals(tab.session())) {
            session.whenEnded(() -> shown.remove(tab));
            session.on("Page.frameNavigated", event -> navigated(tab, event.path("frame")));
            return;
        }
        session.on("Runtime.executionContextCreated", event -> {
            JsonNode context = event.path("context");
            String lane = tab.lane();
            if (lane != null
                    && context.path("origin").asText().equals(VIEWER)
                    && context.at("/auxData/isDefault").asBoolean()) {
                // A PDF in a frame is kept too, but is not the tab's page.
                CompletableFuture<StoredFile> file = shown.getOrDefault(tab, new CompletableFuture<>());
                Thread.ofVirtual().name("pdf").start(() -> keep(session, lane, file));
            }
        });
    }

    private void navigated(Tab tab, JsonNode frame) {
        if (frame.has("parentId")) {
            return;
        }
        if (frame.path("mimeType").asText().equals("application/pdf")) {
            shown.put(tab, new CompletableFuture<>());
        } else {
            shown.remove(tab);
        }
    }

    private void keep(CdpSession viewer, String lane, CompletableFuture<StoredFile> result) {
        Deadline deadline = Deadline.inMillis(LOAD_MILLIS);
        try {
            PdfFile file = Json.MAPPER.convertValue(
                    ask(viewer, deadline, SCRIPT.installAndCall(ViewerScript::open)), PdfFile.class);
            FileStore.checkSize(file.size, Long.MAX_VALUE);
            result.complete(
                    files.putBeside(lane, file.name, new SequenceInputStream(new Blocks(viewer, deadline, file.size))));
        } catch (RuntimeException e) {
            result.completeExceptionally(Problem.of(e));
        }
    }

    private static JsonNode ask(CdpSession viewer, Deadline deadline, String script) {
        String complaint = "The browser could not open the PDF, which may be damaged or locked: ";
        return viewer.evaluate(deadline, script, why -> ProblemKind.INVALID_REQUEST.because(complaint + why));
    }

    /** The file, a block at a time. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    private static final class Blocks implements Enumeration<InputStream> {
        private final CdpSession viewer;
        private final Deadline deadline;
        private long left;

        Blocks(CdpSession viewer, Deadline deadline, long size) {
            this.viewer = viewer;
            this.deadline = deadline;
            this.left = size;
        }

        @Override
        public boolean hasMoreElements() {
            return left > 0;
        }

        @Override
        public InputStream nextElement() {
            byte[] block = Base64.getDecoder()
                    .decode(ask(viewer, deadline, SCRIPT.expression(ViewerScript::next))
                            .asText());
            left -= block.length;
            return new ByteArrayInputStream(block);
        }
    }
}
