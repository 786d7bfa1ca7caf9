package dev.porthole.agent.human.view;

import dev.porthole.agent.chromium.cdp.CdpInput;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Point;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One piece of a person's input, checked. Nothing that a viewer sends reaches the browser but through these. */
sealed interface InputEvent {
    int MAX_PIXELS = 16_384;
    int MAX_TEXT = 100_000;

    CompletableFuture<?> sendTo(CdpSession page);

    default boolean isMove() {
        return false;
    }

    /** One event that does for this one and the next, if there is such a one. */
    default Optional<InputEvent> merge(InputEvent next) {
        return Optional.empty();
    }

    static InputEvent of(ViewerMessage message) {
        int modifiers = message.count("modifiers", 15);
        return switch (message.oneOf("type", "mouse", "wheel", "touch", "key", "text", "compose")) {
            case "mouse" ->
                new Mouse(
                        message.oneOf("action", "move", "down", "up"),
                        pointOf(message),
                        message.count("button", 4),
                        message.count("buttons", 31),
                        message.count("clickCount", 3),
                        modifiers);
            case "wheel" ->
                new Wheel(
                        pointOf(message),
                        message.number("deltaX", -MAX_PIXELS, MAX_PIXELS),
                        message.number("deltaY", -MAX_PIXELS, MAX_PIXELS),
                        modifiers);
            case "touch" -> new Touch(message.oneOf("action", "start", "move", "end", "cancel"), pointOf(message));
            case "key" ->
                new Key(
                        message.oneOf("action", "down", "up").equals("down"),
                        message.text("key", 32),
                        message.text("code", 32),
                        message.count("keyCode", 255),
                        message.text("text", 3),
                        modifiers);
            case "text" -> new Text(message.text("text", MAX_TEXT));
            default -> new Composition(message.text("text", 1_000));
        };
    }

    static Point pointOf(ViewerMessage message) {
        return new Point(message.number("x", 0, MAX_PIXELS), message.number("y", 0, MAX_PIXELS));
    }

    /** {@code button} and {@code buttons} are numbered as in the DOM. */
    record Mouse(String action, Point at, int button, int buttons, int clickCount, int modifiers)
            implements InputEvent {
        private static final List<String> BUTTONS = List.of("left", "middle", "right", "back", "forward");

        @Override
        public CompletableFuture<?> sendTo(CdpSession page) {
            String dragged = (buttons & 1) != 0 ? "left" : "none";
            String type = isMove() ? "mouseMoved" : action.equals("down") ? "mousePressed" : "mouseReleased";
            String which = isMove() ? dragged : BUTTONS.get(button);
            return new CdpInput(page).mouse(type, at.x(), at.y(), which, buttons, clickCount, modifiers);
        }

        @Override
        public boolean isMove() {
            return action.equals("move");
        }

        @Override
        public Optional<InputEvent> merge(InputEvent next) {
            return isMove() && next instanceof Mouse mouse && mouse.isMove() && mouse.buttons == buttons
                    ? Optional.of(next)
                    : Optional.empty();
        }
    }

    record Wheel(Point at, double deltaX, double deltaY, int modifiers) implements InputEvent {
        @Override
        public CompletableFuture<?> sendTo(CdpSession page) {
            return new CdpInput(page).wheel(at.x(), at.y(), deltaX, deltaY, modifiers);
        }

        @Override
        public Optional<InputEvent> merge(InputEvent next) {
            return next instanceof Wheel wheel && wheel.modifiers == modifiers
                    ? Optional.of(new Wheel(wheel.at, deltaX + wheel.deltaX, deltaY + wheel.deltaY, modifiers))
                    : Optional.empty();
        }
    }

    /** Of one finger. */
    record Touch(String action, Point at) implements InputEvent {
        @Override
        public CompletableFuture<?> sendTo(CdpSession page) {
            return page.send(
                    "Input.dispatchTouchEvent",
                    "type",
                    "touch" + Character.toUpperCase(action.charAt(0)) + action.substring(1),
                    "touchPoints",
                    isDown() ? List.of(CdpSession.params("x", at.x(), "y", at.y())) : List.of());
        }

        boolean isDown() {
            return action.equals("start") || isMove();
        }

        @Override
        public boolean isMove() {
            return action.equals("move");
        }

        @Override
        public Optional<InputEvent> merge(InputEvent next) {
            return isMove() && next instanceof Touch && next.isMove() ? Optional.of(next) : Optional.empty();
        }
    }

    record Key(boolean down, String key, String code, int keyCode, String text, int modifiers) implements InputEvent {
        @Override
        public CompletableFuture<?> sendTo(CdpSession page) {
            return new CdpInput(page).key(down, key, code, keyCode, 0, text, modifiers);
        }
    }

    /** An input method's result, or what an on-screen keyboard typed. */
    record Text(String text) implements InputEvent {
        @Override
        public CompletableFuture<?> sendTo(CdpSession page) {
            return page.send("Input.insertText", "text", text);
        }
    }

    record Composition(String text) implements InputEvent {
        @Override
        public CompletableFuture<?> sendTo(CdpSession page) {
            return page.send(
                    "Input.imeSetComposition",
                    "text",
                    text,
                    "selectionStart",
                    text.length(),
                    "selectionEnd",
                    text.length());
        }
    }
}
