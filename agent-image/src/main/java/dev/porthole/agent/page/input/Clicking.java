package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.ElementScript.ClickPlan;
import dev.porthole.agent.page.dom.ElementScript.Clicked;
import dev.porthole.agent.page.dom.ElementScript.Press;
import dev.porthole.agent.page.dom.Findable;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.PageChanged;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.tabs.DialogOpen;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Clicks and hovers. */
public record Clicking(Action action, Mouse.Button button, int count, List<Modifier> modifiers) {
    /** A release here makes no click of a press that has gone astray. */
    private static final Point OFF_PAGE = new Point(-1, -1);

    record Pressed(
            Element element, Element surface, @Nullable Boolean wasChecked) {}

    public Clicking(Action action) {
        this(action, Mouse.Button.LEFT, 1, List.of());
    }

    /** Gives the state of a checkbox, radio button or switch afterwards. */
    public @Nullable Boolean click(PointerTarget spot) {
        Dom dom = action.dom();
        action.maySubmit();
        if (spot.element() == null) {
            World main = dom.main();
            Point point = Aim.checked(spot.point(), main);
            mouse().move(point);
            action.finishingAt(point, main);
            press(point);
            return null;
        }
        Pressed pressed = dom.inOneCall(spot.element(), this::attempt);
        return pressed.wasChecked == null ? null : checkedAfter(pressed);
    }

    public @Nullable Void hover(Point point) {
        World main = action.dom().main();
        action.finishing(main);
        mouse().move(Aim.checked(point, main));
        main.awaitFrames(1);
        return null;
    }

    public @Nullable Void hover(Locator locator) {
        Element element = action.dom().on(locator, (found, attempt) -> {
            found.inPage().noteTarget();
            action.finishing(found.world());
            return Aim.hover(found, attempt, false, mouse()).surface();
        });
        element.world().awaitFrames(1);
        return null;
    }

    /** A click on the way to something else, such as one that opens a list. */
    public void click(Element element) {
        action.dom().patiently(attempt -> attempt(element, attempt));
    }

    /** A failure here means that the page got no press, so that it is safe to try again. */
    Pressed attempt(Findable named, int attempt) {
        if (attempt > 1) {
            action.declinePrompt();
        }
        return switch (named.inPage().prepareClick(Aim.how(named, attempt, true))) {
            case ClickPlan.Pressable(Element element, var aimed, var checked, boolean armed) -> {
                Aim aim = Aim.of(aimed);
                if (armed) {
                    mouse().moveAhead(aim.point());
                } else {
                    aim.arm(attempt, mouse());
                }
                new GuardedPress(element, aim, armed).make();
                yield new Pressed(element, aimed.surface(), checked);
            }
            case ClickPlan.ClosedOption(Element select, int index) -> {
                new Selecting(action).chooseIndexes(select, List.of(index), attempt);
                yield new Pressed(select, select, null);
            }
        };
    }

    /** One press and its release, at an element whose page has its guard armed. */
    private final class GuardedPress {
        private final Element element;
        private final Aim aim;
        private final boolean moveIsPending;
        private @Nullable Press seen;

        GuardedPress(Element element, Aim aim, boolean moveIsPending) {
            this.element = element;
            this.aim = aim;
            this.moveIsPending = moveIsPending;
        }

        void make() {
            action.finishing(element.world());
            try {
                action.keyboard().holding(modifiers, () -> {
                    Point at = pressAndFollow();
                    if (!at.equals(OFF_PAGE)) {
                        IntStream.rangeClosed(2, count).forEach(nth -> mouse().click(at, button, nth));
                    }
                });
            } catch (DialogOpen e) {
                if (moveIsPending && seen == null) {
                    // It may be the hover's, and then the page has had no press.
                    action.begin(element.world());
                }
                throw e;
            }
            String missed = seen == Press.LANDED ? null : disarm(element.world());
            if (missed != null) {
                action.begin(element.world());
                throw element.cannot("was covered by " + missed + " at the moment of the click");
            }
        }

        /** A press can move its element or its frame, as when the field that it leaves shows an error. A release beside it is no click. */
        private Point pressAndFollow() {
            Point at = aim.point();
            try {
                mouse().down(at, button, 1);
                seen = aim.surface().inPage().whereIsPress(aim.inFrame());
                if (seen == Press.ELSEWHERE) {
                    at = OFF_PAGE;
                } else if (seen == Press.SLIPPED || !aim.surface().world().isMain()) {
                    at = Aim.at(aim.surface(), 0, false).point();
                }
            } catch (Problem e) {
                // An element that has gone or is covered has acted on the press.
                if (e.kind() != ProblemKind.NOT_ACTIONABLE && e.kind() != ProblemKind.STALE_REF) {
                    throw e;
                }
            } finally {
                mouse().up(at, button, 1);
            }
            return at;
        }
    }

    private static @Nullable String disarm(World world) {
        try {
            return world.inPage().disarm();
        } catch (PageChanged navigated) {
            return null;
        }
    }

    /** Null when it has left the page, as the item of a menu does, and still holds its old state. */
    private @Nullable Boolean checkedAfter(Pressed pressed) {
        Clicked now = pressed.element.afterFrames(1).afterClick(pressed.surface);
        boolean plainClick = button == Mouse.Button.LEFT && count == 1;
        if (plainClick && Objects.equals(now.checked(), pressed.wasChecked) && now.needsOwnClick()) {
            throw pressed.element.cannot(
                    "is hidden or covered, and a click on what is drawn in its place did not change it");
        }
        return now.checked();
    }

    private void press(Point point) {
        action.keyboard()
                .holding(
                        modifiers,
                        () -> IntStream.rangeClosed(1, count).forEach(nth -> mouse().click(point, button, nth)));
    }

    private Mouse mouse() {
        return new Mouse(action.dom().tab(), action.dom().deadline(), modifiers);
    }
}
