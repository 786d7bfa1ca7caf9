package dev.porthole.agent.page.input;

import static dev.porthole.agent.page.tabs.Navigator.TAKE_UP_MILLIS;
import static java.util.Objects.requireNonNull;

import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.PageChanged;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Refs;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.ShownPdfs;
import dev.porthole.agent.page.tabs.DialogOpen;
import dev.porthole.agent.page.tabs.Frames;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One action on a tab. It notes when its input begins, so that it can tell what that input brought about. */
public final class Action {
    /** A frame, a popup or a download that is slow does not make the action fail. */
    private static final long SIDE_EFFECT_MILLIS = 10_000;

    private record Start(World world, PageState.Moment moment, Frames.Requests requests, int appLinks) {}

    private final Dom dom;
    private final Tab tab;
    private final Deadline deadline;
    private final Tabs tabs;
    private final Downloads downloads;
    private final ShownPdfs pdfs;
    private final List<String> notes = new ArrayList<>();
    private @Nullable Start start;
    private @Nullable List<DocumentScript.InvalidField> invalid;
    private boolean maySubmit;
    private boolean lastInputSent;
    private DocumentScript.@Nullable Effects seen;

    Action(Dom dom, Tabs tabs, Downloads downloads, ShownPdfs pdfs) {
        this.pdfs = pdfs;
        this.dom = dom;
        this.tab = dom.tab();
        this.deadline = dom.deadline();
        this.tabs = tabs;
        this.downloads = downloads;
        tab.beginAction();
    }

    Dom dom() {
        return dom;
    }

    Keyboard keyboard() {
        return new Keyboard(tab, deadline);
    }

    /** Call before input that the page may act on. */
    void begin(World world) {
        lastInputSent = false;
        seen = null;
        if (start == null) {
            world.noteAction();
            start = new Start(
                    world,
                    tab.state().now(),
                    tab.frames().requests(),
                    tab.traffic().appLinks().count());
        }
    }

    /** Call before the input that completes the action. A dialog or a navigation from then on is its result. */
    void finishing(World world) {
        begin(world);
        lastInputSent = true;
    }

    /** As {@link #finishing}, for input to whatever lies at a point of the viewport. */
    void finishingAt(Point point, World main) {
        Optional<Element> hit = dom.elementAt(point);
        hit.ifPresent(element -> element.inPage().noteTarget());
        finishing(hit.map(Element::world).orElse(main));
    }

    /** Call after the last input, when a call has already let the page run what that input queued, and has asked what followed. */
    void saw(DocumentScript.Effects effects) {
        seen = effects;
    }

    /** Call for input that could send a form. A page may check its fields at any other, and that stops nothing. */
    void maySubmit() {
        maySubmit = true;
    }

    void declinePrompt() {
        new SignInPrompt(dom).decline().ifPresent(notes::add);
    }

    /** Whether this failure only means that the page has acted on the last input. */
    boolean isResult(Problem problem) {
        return lastInputSent
                && (problem instanceof DialogOpen || problem instanceof PageChanged || closedItself(problem));
    }

    ActionEffects effects() {
        Start began = requireNonNull(start);
        try {
            settle(began);
        } catch (Problem e) {
            if (e.kind() == ProblemKind.TIMEOUT) {
                throw e.kind().because("The input was sent, so do not repeat it. " + e.detail());
            }
            if (!isResult(e)) {
                throw e;
            }
        }
        ActionEffects.OpenedTab opened = openedTab(began);
        PageState.Moment now = tab.state().now();
        boolean navigated = now.commits() > began.moment.commits() || !now.url().equals(began.moment.url());
        if (now.commits() > began.moment.commits()) {
            new Navigator(tab, deadline).requireAllowed("The input was sent, and the tab shows an error page.");
        }
        String error = now.failure() == null ? null : tab.failures().explainWithCure(now.url(), now.failure());
        Optional<ActionEffects.StartedDownload> download = now.downloads() > began.moment.downloads()
                ? Optional.of(started(requireNonNull(now.download())))
                : Optional.ofNullable(opened)
                        .flatMap(popup -> tabs.find(popup.id()))
                        .or(() -> Optional.of(tab).filter(own -> navigated))
                        .flatMap(shown -> pdfs.nameIn(shown, deadline)
                                .map(name -> new ActionEffects.StartedDownload(name, shown.url())));
        boolean askedForFile = askedForFile(began);
        if (followedAppLink(began)) {
            noteAppLink(tab);
        }
        return new ActionEffects(
                navigated ? new ActionEffects.Destination(now.url(), tab.title(deadline), error) : null,
                tab.state().question(),
                opened,
                download.orElse(null),
                askedForFile ? true : null,
                tab.state().closed() ? true : null,
                invalid,
                notes.isEmpty() ? null : String.join(" ", notes));
    }

    private boolean askedForFile(Start began) {
        Frames.FileChooser chooser = tab.frames().requests().files() > began.requests.files()
                ? tab.frames().fileChooser().orElse(null)
                : null;
        if (chooser != null && chooser.backendNodeId() == 0) {
            notes.add("The page " + Uploading.NO_INPUT + ".");
            return false;
        }
        return chooser != null;
    }

    private void noteAppLink(Tab asking) {
        notes.add("The page asked to open " + asking.traffic().appLinks().last()
                + " in another program, which the browser does not do.");
    }

    private boolean followedAppLink(Start began) {
        return tab.traffic().appLinks().count() > began.appLinks;
    }

    private void settle(Start began) {
        PageState.Moment before = began.moment;
        boolean downloading = askPage(began);
        PageState.Moment now = tab.state().now();
        if (now.commits() > before.commits() || (now.navigating() && !before.navigating())) {
            now = new Navigator(tab, deadline).settle(Navigator.WaitUntil.LOAD);
        }
        Deadline sideEffects = deadline.atMost(SIDE_EFFECT_MILLIS);
        Frames.Requests requests = tab.frames().requests();
        boolean asked = requests.navigations() > began.requests.navigations();
        while (asked
                && now.downloads() == before.downloads()
                && tab.frames().isLoadingSubframe()
                && !sideEffects.passed()) {
            tab.state().await(sideEffects.atMost(10), never -> false);
            now = tab.state().now();
        }
        // A navigation that was answered and left the page in place is a download, unless it had no content.
        boolean unused = asked
                && began.world.isMain()
                && now.commits() == before.commits()
                && Objects.equals(now.lastAnswer(), 200);
        if (downloading || unused) {
            tab.state()
                    .await(
                            downloading ? sideEffects : deadline.atMost(TAKE_UP_MILLIS),
                            later -> later.downloads() > before.downloads());
        }
        if (requests.windows() > began.requests.windows()) {
            tab.state().await(deadline.atMost(TAKE_UP_MILLIS), later -> later.popups() > before.popups());
        }
    }

    /** Waits for the tasks that the input has queued, such as a form's submission. True when it has asked for a download. */
    private boolean askPage(Start began) {
        try {
            DocumentScript.Effects after =
                    seen == null ? began.world.afterFrames(0).afterInput() : seen;
            if (maySubmit && after.invalid()) {
                DocumentScript page = began.world.inPage();
                invalid = page.renderInvalid(Refs.reserve(began.world, page.prepareInvalid()));
            }
            return after.download();
        } catch (PageChanged navigated) {
            return false;
        }
    }

    private ActionEffects.@Nullable OpenedTab openedTab(Start began) {
        PageState.Moment now = tab.state().now();
        Tab popup = now.popups() > began.moment.popups()
                ? tabs.find(requireNonNull(now.popup())).orElse(null)
                : null;
        if (popup == null) {
            return null;
        }
        try {
            popup.state().await(deadline.atMost(TAKE_UP_MILLIS), its -> its.navigating() || its.commits() > 0);
            new Navigator(popup, deadline.atMost(SIDE_EFFECT_MILLIS)).settle(Navigator.WaitUntil.LOAD);
        } catch (Problem slowOrGone) {
            // The tab is open all the same, and its own requests will say what is wrong with it.
        }
        if (popup.state().now().commits() == 0
                && (followedAppLink(began) || popup.traffic().appLinks().count() > 0)) {
            // It was opened only for that link, and would stay blank.
            tabs.close(popup, deadline);
            if (!followedAppLink(began)) {
                noteAppLink(popup);
            }
            return null;
        }
        new Navigator(popup, deadline)
                .requireAllowed("The input was sent, and opened tab '" + popup.id() + "', which shows an error page.");
        return popup.state().closed()
                ? null
                : new ActionEffects.OpenedTab(popup.id(), popup.url(), popup.title(deadline));
    }

    private ActionEffects.StartedDownload started(PageState.Download download) {
        return new ActionEffects.StartedDownload(
                downloads.nameOf(download.guid(), deadline).orElse(download.suggestedName()), download.url());
    }

    /** The browser fails the input's command a moment before it says that the tab has closed. */
    private boolean closedItself(Problem problem) {
        if (problem instanceof CdpException) {
            try {
                tab.state().await(deadline.atMost(TAKE_UP_MILLIS), never -> false);
            } catch (Problem closedOrHeldUp) {
                // The state says which.
            }
        }
        return tab.state().closed() && tabs.browser().isOpen();
    }
}
