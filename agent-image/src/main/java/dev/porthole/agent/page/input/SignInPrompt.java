package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.World;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Optional;

/**
 * The window that Chromium opens when a page's own request is answered with 401. It takes all of the tab's input, and no
 * event tells of it. So while a request is unanswered, a key that means nothing shows whether input still arrives.
 */
record SignInPrompt(Dom dom) {
    /** Closes it by ending the tab's requests, and says so. Empty when there is none. */
    Optional<String> decline() {
        List<String> unanswered = dom.tab().traffic().unanswered();
        if (unanswered.isEmpty() || dom.tab().state().now().navigating() || takesInput()) {
            return Optional.empty();
        }
        dom.tab().call(dom.deadline(), "Page.stopLoading");
        dom.patiently(attempt -> {
            if (!takesInput()) {
                throw ProblemKind.NOT_ACTIONABLE.because(
                        "A window of the browser's own is taking this tab's input. Open the page in a new tab.");
            }
            return true;
        });
        return Optional.of(
                "A request of the page wanted a sign-in by HTTP authentication (401), which was declined. These requests were ended: "
                        + Problem.listing(unanswered));
    }

    private boolean takesInput() {
        return dom.onCurrentPage(() -> {
            World world = dom.focus().element().world();
            if (!world.inPage().expectProbe()) {
                return true;
            }
            new Keyboard(dom.tab(), dom.deadline()).releaseNothing();
            return world.inPage().wasProbed();
        });
    }
}
