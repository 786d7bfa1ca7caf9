package dev.porthole.agent.page.computer;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.PageChanged;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.input.Action;
import dev.porthole.agent.page.input.ActionEffects;
import dev.porthole.agent.page.input.Actions;
import dev.porthole.agent.page.input.DropDowns;
import dev.porthole.agent.page.input.Keying;
import dev.porthole.agent.page.input.Keys;
import dev.porthole.agent.page.input.Pointing;
import dev.porthole.agent.page.read.Settling;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Does steps on one tab, whose turn the caller has.
 *
 * @param allowed throws for a URL that the caller may not open
 * @param output takes what the model should be told, where the picture does not show it
 */
record Performer(
        Dom dom, Tabs tabs, Actions actions, TabMemory memory, Consumer<String> allowed, Consumer<String> output) {
    void perform(Step step) {
        DialogCard card = memory.card(dom.tab());
        Settling settling = new Settling();
        long requests = dom.tab().traffic().begun();
        if (card == null || step instanceof Step.Passive) {
            onPage(step);
        } else {
            card.take(step, memory.pointer, navigator());
        }
        if (!(step instanceof Step.Passive)) {
            unlessInterrupted(() -> {
                if (!settling.await(dom, requests)) {
                    output.accept("The page is still waiting for a request, so more may change.");
                }
            });
        }
    }

    /** Makes ready for a picture. */
    void revealLists() {
        unlessInterrupted(() -> {
            Element open = dom.onCurrentPage(
                    () -> dom.focus().element().world().inPage().nativePicker());
            if (open != null && open.inPage().isDropDown()) {
                actions.run(dom, tabs, action -> new DropDowns(action).reopen(open));
            } else if (open != null) {
                output.accept(
                        "The browser's own picker is open, which no picture shows. Press Escape, and type the value.");
            }
        });
    }

    private void onPage(Step step) {
        Point from = memory.pointer;
        switch (step) {
            case Step.Look _, Step.Zoom _ -> {}
            case Step.Locate _ -> output.accept("X=" + Math.round(from.x()) + ",Y=" + Math.round(from.y()));
            case Step.Wait(long millis) -> dom.deadline().pause(millis);
            case Step.Click(var at, var button, int count, var held) ->
                point(at, held, (mouse, there) -> mouse.click(there, button, count));
            case Step.Move(var to, var held) -> point(to, held, (mouse, there) -> mouse.move(from, there));
            case Step.Down(var at) -> point(at, Keys.NONE, Pointing::down);
            case Step.Up(var at) ->
                point(at, Keys.NONE, (mouse, there) -> {
                    if (!there.equals(from)) {
                        mouse.move(from, there);
                    }
                    mouse.up(there);
                });
            case Step.Drag(var start, var path, var held) ->
                point(
                        path.getLast(),
                        held,
                        (mouse, _) ->
                                mouse.drag(Stream.concat(Stream.of(requireNonNullElse(start, from)), path.stream())
                                        .toList()));
            case Step.Scroll(var at, double x, double y, var held) ->
                point(at, held, (mouse, there) -> {
                    if (mouse.scroll(there, x, y)
                            && (x != 0 || y != 0)
                            && held.all().isEmpty()) {
                        output.accept("It scrolls no further that way.");
                    }
                });
            case Step.Press(var keys, int times) -> press(keys, times);
            case Step.Hold(var keys, long millis) -> act(action -> new Keying(action).hold(keys, millis));
            case Step.Type(String text) -> type(text);
            case Step.Traverse(int pages) -> traverse(pages);
        }
    }

    private void point(@Nullable Point at, Keys held, BiConsumer<Pointing, Point> work) {
        Point there = requireNonNullElse(at, memory.pointer);
        act(action -> work.accept(new Pointing(action, held), there));
        memory.pointer = there;
    }

    private void press(Keys keys, int times) {
        Shortcuts.Meaning meaning = Shortcuts.of(keys.chord());
        switch (meaning) {
            case RELOAD -> navigator().reload(false);
            case BACK -> traverse(-times);
            case FORWARD -> traverse(times);
            case WINDOW, NONE -> act(action -> new Keying(action).press(keys, times));
        }
        if (meaning == Shortcuts.Meaning.WINDOW) {
            output.accept("Only the page got the keys. There is no address bar, tab strip, search bar or zoom.");
        }
    }

    private void traverse(int pages) {
        if (navigator().traverse(pages, allowed).isEmpty()) {
            throw ProblemKind.NOT_ACTIONABLE.because(
                    "The tab has no page to go " + (pages < 0 ? "back" : "forward") + " to.");
        }
    }

    private void type(String text) {
        for (int done = 0; done < text.length(); ) {
            try {
                String piece = Keying.nextPiece(dom, text.substring(done));
                act(action -> {
                    if (!new Keying(action).type(piece)) {
                        output.accept("No field has the focus, so the keys went to the page itself.");
                    }
                });
                done += piece.length();
            } catch (Problem e) {
                throw done == 0 ? e : e.kind().because("The first " + done + " characters were typed. " + e.detail());
            }
        }
    }

    private void act(Consumer<Action> work) {
        ActionEffects effects = actions.run(dom, tabs, action -> {
                    work.accept(action);
                    return true;
                })
                .effects();
        EffectWords.of(effects).forEach(output);
    }

    /** The step is done by then, and the picture shows the dialog or the tab that has taken the page's place. */
    private void unlessInterrupted(Runnable work) {
        try {
            if (!isInterrupted()) {
                work.run();
            }
        } catch (Problem e) {
            if (!isInterrupted() && !(e instanceof PageChanged)) {
                throw e;
            }
        }
    }

    private boolean isInterrupted() {
        return dom.tab().state().closed() || dom.tab().state().now().dialog() != null;
    }

    private Navigator navigator() {
        return new Navigator(dom.tab(), dom.deadline());
    }
}
