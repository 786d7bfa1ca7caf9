package dev.porthole.agent.chromium;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.protocol.LaunchSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to start the browser.
 *
 * @param headless null for headed where there is an Xvfb
 * @param streaming whether Neko runs on its display
 * @param extensions whether policies install any
 */
public record Launch(
        int width,
        int height,
        int dpi,
        @Nullable Boolean headless,
        String contextId,
        @Nullable String locale,
        @Nullable String timezone,
        List<String> args,
        boolean sandbox,
        boolean streaming,
        boolean extensions) {

    public static final String DEFAULT_CONTEXT = "default";
    /** What all sites together may keep on the disk. Chromium lets one have three quarters of it. */
    public static final long SITE_STORAGE_BYTES = 512L << 20;

    public static Launch of(LaunchSettings settings, boolean sandboxByDefault) {
        return new Launch(
                requireNonNullElse(settings.width(), 1440),
                requireNonNullElse(settings.height(), 900),
                requireNonNullElse(settings.dpi(), 96),
                settings.headless(),
                DEFAULT_CONTEXT,
                settings.locale(),
                settings.timezone(),
                requireNonNullElse(settings.args(), List.of()),
                requireNonNullElse(settings.sandbox(), sandboxByDefault),
                requireNonNullElse(settings.streaming(), false),
                requireNonNullElse(settings.extensions(), false));
    }

    /** These settings, with those that are given in their place. */
    public Launch with(
            @Nullable Integer width,
            @Nullable Integer height,
            @Nullable Integer dpi,
            @Nullable Boolean headless,
            @Nullable String contextId) {
        return new Launch(
                requireNonNullElse(width, this.width),
                requireNonNullElse(height, this.height),
                requireNonNullElse(dpi, this.dpi),
                headless == null ? this.headless : headless,
                requireNonNullElse(contextId, this.contextId),
                locale,
                timezone,
                args,
                sandbox,
                streaming,
                extensions);
    }

    public Launch withStreaming(@Nullable Boolean streaming) {
        return new Launch(
                width,
                height,
                dpi,
                headless,
                contextId,
                locale,
                timezone,
                args,
                sandbox,
                requireNonNullElse(streaming, this.streaming),
                extensions);
    }

    /** Device pixels for each CSS pixel. */
    public double scale() {
        return dpi / 96.0;
    }

    /** The display is in device pixels, and the viewport in CSS pixels. */
    public int displayWidth() {
        return (int) Math.ceil(width * scale());
    }

    public int displayHeight() {
        return (int) Math.ceil(height * scale());
    }
}
