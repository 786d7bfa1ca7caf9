package dev.porthole.agent.chromium.cdp;

import java.util.concurrent.CompletableFuture;

/** The input commands that both an agent's actions and a person's live view send. */
public record CdpInput(CdpSession page) {
    // spotless:off
    /** @param buttons those that are down afterwards, numbered as in the DOM */
    public CompletableFuture<?> mouse(
            String type, double x, double y, String button, int buttons, int clickCount, int modifiers) {
        return page.send("Input.dispatchMouseEvent", "type", type, "x", x, "y", y, "modifiers", modifiers,
                "button", button, "buttons", buttons, "clickCount", clickCount, "force", buttons == 0 ? 0 : 0.5);
    }

    public CompletableFuture<?> wheel(double x, double y, double deltaX, double deltaY, int modifiers) {
        return page.send("Input.dispatchMouseEvent", "type", "mouseWheel", "x", x, "y", y, "modifiers", modifiers,
                "deltaX", deltaX, "deltaY", deltaY);
    }

    /** It has no native key code, so a shortcut reaches the page and never the browser's own menus. */
    public CompletableFuture<?> key(
            boolean down, String key, String code, int keyCode, int location, String text, int modifiers) {
        return key(down, false, key, code, keyCode, location, text, modifiers);
    }

    public CompletableFuture<?> repeatKey(String key, String code, int keyCode, int location, String text, int modifiers) {
        return key(true, true, key, code, keyCode, location, text, modifiers);
    }

    private CompletableFuture<?> key(
            boolean down, boolean repeated, String key, String code, int keyCode, int location, String text, int modifiers) {
        String type = !down ? "keyUp" : text.isEmpty() ? "rawKeyDown" : "keyDown";
        return page.send("Input.dispatchKeyEvent", "type", type, "modifiers", modifiers, "key", key, "code", code,
                "windowsVirtualKeyCode", keyCode, "location", location, "text", text, "unmodifiedText", text,
                "autoRepeat", repeated);
    }
    // spotless:on
}
