package dev.porthole.agent.page.input;

import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.tabs.Frames;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives files to a file input, to the button that asks for them, or to the page that has asked. */
public record Uploading(Action action) {
    static final String NO_INPUT =
            "asked for a file through the File System Access API (showOpenFilePicker and the like), which takes no upload,"
                    + " and was told that none was chosen. Look for another way in, such as a file input";

    private static final long CHOOSER_MILLIS = 2_000;

    public @Nullable Void upload(@Nullable Locator locator, List<String> paths) {
        Dom dom = action.dom();
        Element element = locator == null ? null : dom.find(locator);
        Frames.FileChooser input = element == null ? asked() : inputOf(element);
        if (input.backendNodeId() == 0) {
            throw ProblemKind.NOT_ACTIONABLE.because("The page " + NO_INPUT + ".");
        }
        if (paths.size() > 1 && !input.multiple()) {
            throw ProblemKind.INVALID_REQUEST.because("This input takes one file, not " + paths.size() + ".");
        }
        World world = element == null ? dom.main() : element.world();
        if (element != null) {
            element.inPage().noteTarget();
        }
        dom.tab().frames().closeFileChooser();
        action.finishing(world);
        try {
            dom.tab()
                    .await(
                            input.session()
                                    .send(
                                            "DOM.setFileInputFiles",
                                            "files",
                                            paths,
                                            "backendNodeId",
                                            input.backendNodeId()),
                            dom.deadline(),
                            "the page to take the file");
        } catch (CdpException gone) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "The input that asked for a file has left the page. Name the element that asks.");
        }
        world.awaitFrames(1);
        return null;
    }

    private Frames.FileChooser asked() {
        return action.dom()
                .tab()
                .frames()
                .fileChooser()
                .orElseThrow(() -> ProblemKind.INVALID_REQUEST.because(
                        "The page has asked for no file. Give one of the fields 'selector', 'ref' and 'name'."));
    }

    private Frames.FileChooser inputOf(Element element) {
        return Optional.ofNullable(element.inPage().fileInputOf())
                .map(found -> new Frames.FileChooser(
                        element.world().realm().session(), found.element().backendNodeId(), found.multiple()))
                .orElseGet(() -> askedForBy(element));
    }

    private Frames.FileChooser askedForBy(Element button) {
        Frames frames = action.dom().tab().frames();
        frames.closeFileChooser();
        new Clicking(action).click(button);
        action.begin(button.world());
        Deadline soon = action.dom().deadline().atMost(CHOOSER_MILLIS);
        do {
            button.world().awaitFrames(1);
            Optional<Frames.FileChooser> chooser = frames.fileChooser();
            if (chooser.isPresent()) {
                return chooser.get();
            }
        } while (!soon.passed());
        throw button.cannot("is no file input, and asked for no file when it was clicked");
    }
}
