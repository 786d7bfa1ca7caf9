package dev.porthole.agent.human.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.files.Attachments;
import dev.porthole.agent.page.files.Attachments.Attachment;
import dev.porthole.agent.page.tabs.Frames;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one person's files, and gives them to the page that asked or drops them on it. */
final class PersonUploads {
    private static final long PATIENCE_MILLIS = 10_000;
    private static final int COPY = 1;

    private record Asked(Tab tab, Frames.FileChooser chooser) {}

    private final Attachments attachments;
    private final EventSender events;
    private final List<Attachment> staged = new ArrayList<>();
    private volatile @Nullable Asked asked;

    PersonUploads(Attachments attachments, EventSender events) {
        this.attachments = attachments;
        this.events = events;
    }

    void pageAsked(Tab tab, Frames.FileChooser chooser) {
        if (chooser.backendNodeId() == 0) {
            events.send(new ViewerEvent.Trouble(
                    "This page's way of asking for a file does not work here. Try dropping the file on the page."));
            return;
        }
        var _ = chooser.session()
                .send("DOM.describeNode", "backendNodeId", chooser.backendNodeId())
                .thenAccept(answer -> offer(new Asked(tab, chooser), attributesOf(answer)));
    }

    private void offer(Asked input, Map<String, String> attributes) {
        if (attributes.containsKey("webkitdirectory")) {
            events.send(new ViewerEvent.Trouble("The page asks for a folder, and only files can be attached."));
        } else {
            asked = input;
            events.send(new ViewerEvent.Chooser(
                    input.chooser.multiple(), LongText.shortened(attributes.getOrDefault("accept", ""), 4_096)));
        }
    }

    /** @param first whether it begins a new set, in place of one that was given up */
    synchronized void begin(String name, long size, boolean first) {
        if (first) {
            discard();
        }
        staged.add(attachments.begin(name, size));
    }

    synchronized void append(byte[] bytes) {
        if (staged.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "No file has been announced. Send a 'file' message before its bytes.");
        }
        staged.getLast().append(bytes);
    }

    synchronized void discard() {
        staged.forEach(Attachment::remove);
        staged.clear();
    }

    void choose() {
        Asked input = asked;
        if (input == null || input.tab.frames().fileChooser().isEmpty()) {
            discard();
            throw noLongerAsked();
        }
        give(input.tab, paths -> {
            if (paths.size() > 1 && !input.chooser.multiple()) {
                throw ProblemKind.INVALID_REQUEST.because("The page takes one file, not " + paths.size() + ".");
            }
            try {
                // spotless:off
                send(input.tab, input.chooser.session(),
                        "DOM.setFileInputFiles", "files", paths, "backendNodeId", input.chooser.backendNodeId());
                // spotless:on
            } catch (CdpException gone) {
                throw noLongerAsked();
            }
            input.tab.frames().closeFileChooser();
        });
    }

    void drop(Tab tab, Point at) {
        give(tab, paths -> {
            Object data = CdpSession.params("items", List.of(), "files", paths, "dragOperationsMask", COPY);
            Consumer<String> drag = step -> send(
                    tab,
                    tab.session(),
                    "Input.dispatchDragEvent",
                    "type",
                    step,
                    "x",
                    at.x(),
                    "y",
                    at.y(),
                    "data",
                    data);
            drag.accept("dragEnter");
            drag.accept("dragOver");
            if (ControlScript.callEverywhere(tab, PersonScript::takesDrop).values().stream()
                    .noneMatch(JsonNode::asBoolean)) {
                drag.accept("dragCancel");
                throw ProblemKind.NOT_ACTIONABLE.because(
                        "Nothing takes a file where you dropped it. Drop it on the page's upload area, or press its upload button.");
            }
            drag.accept("drop");
        });
    }

    private synchronized void give(Tab tab, Consumer<List<String>> how) {
        try {
            if (staged.isEmpty()) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "No file has been sent. Send its 'file' and 'bytes' messages first.");
            }
            if (tab.state().now().dialog() != null) {
                throw ProblemKind.DIALOG_OPEN.because("Answer the page's question first.");
            }
            how.accept(staged.stream().map(file -> file.pathFor(tab)).toList());
            staged.clear();
        } finally {
            discard();
        }
    }

    private static void send(Tab tab, CdpSession session, String method, Object... params) {
        try {
            tab.await(session.send(method, params), Deadline.inMillis(PATIENCE_MILLIS), "the page to take the file");
        } catch (Problem problem) {
            // A page that asks something about the file has it.
            if (problem.kind() != ProblemKind.DIALOG_OPEN) {
                throw problem;
            }
        }
    }

    private static Problem noLongerAsked() {
        return ProblemKind.NOT_ACTIONABLE.because("The page no longer asks for a file. Press its button again.");
    }

    private static Map<String, String> attributesOf(JsonNode described) {
        JsonNode flat = described.at("/node/attributes");
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i + 1 < flat.size(); i += 2) {
            attributes.put(flat.get(i).asText(), flat.get(i + 1).asText());
        }
        return attributes;
    }
}
