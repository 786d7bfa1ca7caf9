package dev.porthole.agent.human.view;

import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.files.StoredFile;
import dev.porthole.agent.page.read.Settling;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What one viewer does to pages, and gets from them. A page is heard only just after that person's own press. */
final class Person {
    /** As long as Chromium lets a page act on a press. */
    private static final long GESTURE_MILLIS = 5_000;

    /** A site may take this long to answer a press with a file or a new page. */
    private static final long AFTERMATH_MILLIS = 30_000;

    private static final long HAND_BACK_MILLIS = 10_000;
    private static final long RESTORE_MILLIS = 5_000;

    private final LiveView view;
    private final EventSender events;
    private final InputQueue input;
    private final PersonClipboard clipboard;
    private final PersonUploads uploads;
    private final PersonDownloads downloads;
    private final ScreenFit fit;

    private volatile Deadline gesture = Deadline.inMillis(0);
    private volatile Deadline aftermath = Deadline.inMillis(0);
    private volatile @Nullable Realm picking;

    /** How many requests the page had made before the person's latest run of presses. */
    private volatile long requestsBefore;

    Person(LiveView view, EventSender events) {
        this.view = view;
        this.events = events;
        input = new InputQueue(view.controls);
        clipboard = new PersonClipboard(view.clipboard, input, events);
        uploads = new PersonUploads(view.files.attachments(), events);
        downloads = new PersonDownloads(view.files.store(), view.files.unfetched(), events);
        fit = new ScreenFit(view.sizes);
    }

    ScreenFit fit() {
        return fit;
    }

    void input(Tab tab, InputEvent event) {
        if (!event.isMove() && !(event instanceof InputEvent.Wheel)) {
            pressed(tab);
        }
        input.add(tab, event);
    }

    void paste(Tab tab, ViewerMessage message) {
        pressed(tab);
        clipboard.paste(tab, message);
    }

    void pick(Tab tab, String value) {
        Realm realm = picking;
        if (realm != null) {
            input.add(
                    tab,
                    value.length(),
                    () -> tab.await(
                            ControlScript.call(realm, script -> script.pick(value)),
                            Deadline.inMillis(GESTURE_MILLIS),
                            "the page to take the value"));
        }
    }

    /** A message that gets a reply. A field that is not valid is thrown, and any other failure is in the reply. */
    void request(String type, @Nullable Tab tab, ViewerMessage message) {
        int id = message.count("id", Integer.MAX_VALUE);
        switch (type) {
            case "file" -> {
                String name = message.text("name", 1_000);
                long size = message.size("size");
                boolean first = message.flag("first");
                events.confirm(id, () -> uploads.begin(name, size, first));
            }
            case "bytes" -> {
                byte[] bytes = message.bytes("data");
                events.confirm(id, () -> uploads.append(bytes));
            }
            case "choose" -> input.add(0, () -> events.confirm(id, uploads::choose));
            case "drop" -> {
                Point at = InputEvent.pointOf(message);
                input.add(0, () -> events.confirm(id, () -> drop(tab, at)));
            }
            case "download" -> {
                int number = message.count("number", Integer.MAX_VALUE);
                int from = message.count("from", Integer.MAX_VALUE);
                events.reply(id, () -> downloads.read(number, from));
            }
            // The reply says that all earlier messages have arrived.
            default -> events.confirm(id, () -> {});
        }
    }

    /** It must not block. */
    void heard(Tab tab, PageRequest request) {
        boolean closing = request instanceof PageRequest.Pick pick && pick.field() == null;
        if (gesture.passed() && !closing) {
            return;
        }
        switch (request) {
            case PageRequest.Copy _ -> clipboard.pageCopied(tab);
            case PageRequest.Files files -> uploads.pageAsked(tab, files.chooser());
            case PageRequest.Pick pick -> {
                picking = closing ? null : pick.realm();
                events.send(new ViewerEvent.Picker(pick.field()));
            }
        }
    }

    /** Outside a hand-off the agent works in the lane too, and its downloads are not this person's. */
    void downloadBegan(CompletableFuture<StoredFile> download, boolean inHandoff) {
        if (inHandoff || !aftermath.passed()) {
            downloads.began(download);
        }
    }

    /** Returns when the page is as the agent should find it. */
    void handBack(Handoff handoff, Handoff.State how, @Nullable Tab tab) {
        if (how == Handoff.State.DONE && tab != null && !aftermath.passed()) {
            awaitEffects(tab);
        }
        aftermath = Deadline.inMillis(0);
        try {
            Deadline.inMillis(RESTORE_MILLIS).await(fit.endFor(handoff.id()), "the page's own size");
        } catch (Problem stuck) {
            // The page takes its size when it goes on.
        }
    }

    /** Runs {@code gone} once the input that is still on its way has reached the page. */
    void leave(Runnable gone) {
        input.finish();
        input.then(() -> {
            uploads.discard();
            var _ = fit.moveTo(null, null).whenComplete((restored, failure) -> gone.run());
        });
    }

    private void pressed(Tab tab) {
        if (gesture.passed()) {
            requestsBefore = tab.traffic().begun();
        }
        gesture = Deadline.inMillis(GESTURE_MILLIS);
        aftermath = Deadline.inMillis(AFTERMATH_MILLIS);
    }

    /** The last key often sends a form, and the login exists only once that is answered. */
    private void awaitEffects(Tab tab) {
        Deadline deadline = Deadline.inMillis(HAND_BACK_MILLIS);
        CompletableFuture<Boolean> delivered = new CompletableFuture<>();
        input.then(() -> delivered.complete(true));
        try {
            deadline.await(delivered, "the person's input");
            new Settling().await(new Dom(tab, deadline), requestsBefore);
            tab.state().await(deadline, now -> !now.navigating());
        } catch (Problem heldUp) {
            // A dialog, a stuck page or a closed tab, which the agent will meet too.
        }
    }

    private void drop(@Nullable Tab tab, Point at) {
        if (tab == null) {
            throw ProblemKind.NOT_ACTIONABLE.because("No page is open.");
        }
        view.controls.entered(tab).join();
        uploads.drop(tab, at);
    }
}
