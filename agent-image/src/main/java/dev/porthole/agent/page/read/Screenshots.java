package dev.porthole.agent.page.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.ProblemKind;
import java.util.Base64;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pictures of a tab, whether or not it is in front. */
public record Screenshots(
        Dom dom,
        Format format,
        @Nullable Integer quality,
        boolean annotate,
        @Nullable Integer maxWidth) {
    /** The browser holds a picture several times over, at four bytes a pixel. */
    public static final long MAX_PIXELS = 50_000_000;

    /** A canvas, on which refs are drawn, is no larger. */
    private static final int MAX_ANNOTATED_SIDE = 16_383;

    public enum Format {
        PNG(131_072),
        JPEG(65_500),
        WEBP(16_383);

        private final int maxSide;

        Format(int maxSide) {
            this.maxSide = maxSide;
        }
    }

    /** A part of the page, in CSS pixels from its top left corner. */
    private record Clip(double x, double y, double width, double height, double scale) {}

    public byte[] viewport() {
        return annotate || maxWidth != null
                ? part(dom.main().inPage().viewport())
                : Base64.getDecoder().decode(shoot(null, false, format));
    }

    /** The viewport with one pixel for each CSS pixel, whatever the device's scale. */
    public byte[] inCssPixels() {
        DocumentScript page = dom.main().inPage();
        return page.pixelRatio() == 1 ? viewport() : enlarged(page.viewport(), 1);
    }

    /** A part of the viewport, drawn anew with so many pixels for each CSS pixel. */
    public byte[] enlarged(Rect part, double factor) {
        JsonNode view = metrics().path("cssVisualViewport");
        double scale = factor / dom.main().inPage().pixelRatio();
        double left = part.x() + view.path("pageX").asDouble();
        double top = part.y() + view.path("pageY").asDouble();
        return capture(new Clip(left, top, part.width(), part.height(), scale), false);
    }

    /** A part of the viewport. */
    public byte[] part(Rect asked) {
        return capture(clipOf(within(asked, dom.main().inPage().viewport(), "viewport"), metrics()), false);
    }

    /** A part of the whole page, from its top left corner. */
    public byte[] partOfPage(Rect asked) {
        return beyondViewport(() -> {
            JsonNode metrics = metrics();
            Rect part = within(asked, Json.MAPPER.convertValue(metrics.path("cssContentSize"), Rect.class), "page");
            return withinLimits(new Clip(part.x(), part.y(), part.width(), part.height(), 1), metrics);
        });
    }

    private static Rect within(Rect asked, Rect whole, String name) {
        if (asked.x() + asked.width() > whole.width() || asked.y() + asked.height() > whole.height()) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'clip' reaches beyond the %s, which is %.0f by %.0f."
                    .formatted(name, whole.width(), whole.height()));
        }
        return asked;
    }

    /** The page's whole width, from {@code top} down to its end or for {@code height} pixels. */
    public byte[] page(int top, @Nullable Integer height) {
        return beyondViewport(() -> {
            JsonNode metrics = metrics();
            JsonNode size = metrics.path("cssContentSize");
            double below = size.path("height").asDouble() - top;
            if (below < 1) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'top' is past the end of the page, which is "
                        + size.path("height").asInt() + " px high.");
            }
            double rows = height == null ? below : Math.min(height, below);
            return withinLimits(new Clip(0, top, size.path("width").asDouble(), rows, 1), metrics);
        });
    }

    public byte[] element(Locator locator) {
        return dom.on(locator, (element, attempt) -> {
            Rect box = element.reveal();
            JsonNode metrics = metrics();
            JsonNode view = metrics.path("cssVisualViewport");
            boolean inView = box.x() > -1
                    && box.y() > -1
                    && box.x() + box.width() < view.path("clientWidth").asDouble() + 1
                    && box.y() + box.height() < view.path("clientHeight").asDouble() + 1;
            return inView
                    ? capture(clipOf(box, metrics), false)
                    : beyondViewport(() -> clipOf(element.box(), metrics()));
        });
    }

    private byte[] beyondViewport(Supplier<Clip> measure) {
        // Measured first so that a refusal changes nothing, and again because the first such picture of a document
        // takes its scroll bars away, which moves its content.
        Clip before = measure.get();
        shoot(new Clip(before.x, before.y, 1, 1, 1), true, format);
        return capture(measure.get(), true);
    }

    private Clip clipOf(Rect box, JsonNode metrics) {
        JsonNode view = metrics.path("cssVisualViewport");
        double left = Math.max(0, snap(box.x() + view.path("pageX").asDouble()));
        double top = Math.max(0, snap(box.y() + view.path("pageY").asDouble()));
        return withinLimits(
                new Clip(left, top, Math.max(1, snap(box.width())), Math.max(1, snap(box.height())), 1), metrics);
    }

    /** The browser paints a box from the nearest whole pixel, and rounds a half up. */
    private static double snap(double pixels) {
        return Math.floor(pixels + 0.5);
    }

    private JsonNode metrics() {
        return dom.tab().call(dom.deadline(), "Page.getLayoutMetrics");
    }

    private Clip withinLimits(Clip clip, JsonNode metrics) {
        double density = metrics.path("visualViewport").path("clientWidth").asDouble()
                / metrics.path("cssVisualViewport").path("clientWidth").asDouble();
        double scale = maxWidth == null ? 1 : Math.min(1, maxWidth / (clip.width * density));
        long width = Math.max(1, Math.round(clip.width * density * scale));
        long height = Math.round(clip.height * density * scale);
        int maxSide = annotate ? MAX_ANNOTATED_SIDE : format.maxSide;
        long maxHeight = width > maxSide ? 0 : Math.min(maxSide, MAX_PIXELS / width);
        if (height <= maxHeight) {
            // The browser never answers for a picture with no pixels.
            return new Clip(clip.x, clip.y, clip.width, Math.max(clip.height, Math.ceil(1 / scale)), scale);
        }
        throw ProblemKind.TOO_LARGE.because("The picture would be " + width + " by " + height + " pixels. A "
                + Json.nameOf(format) + " screenshot has at most " + MAX_PIXELS + " pixels, and " + maxSide
                + " on a side. "
                + (maxHeight == 0
                        ? "Take the viewport or a smaller element."
                        : "Take it in bands, with fullPage, top and a height of at most "
                                + (long) (maxHeight / density / scale) + "."));
    }

    private byte[] capture(Clip clip, boolean beyondViewport) {
        if (!annotate) {
            return Base64.getDecoder().decode(shoot(clip, beyondViewport, format));
        }
        RefLabels labels = RefLabels.of(dom, beyondViewport);
        JsonNode view = metrics().path("cssVisualViewport");
        Rect shown = new Rect(
                clip.x - view.path("pageX").asDouble(),
                clip.y - view.path("pageY").asDouble(),
                clip.width,
                clip.height);
        return Base64.getDecoder()
                .decode(labels.drawnOn(shoot(clip, beyondViewport, Format.PNG), shown, Json.nameOf(format), quality));
    }

    /** Gives base64. */
    private String shoot(@Nullable Clip clip, boolean beyondViewport, Format as) {
        JsonNode shot = dom.tab()
                .call(
                        dom.deadline(),
                        "Page.captureScreenshot",
                        "format",
                        Json.nameOf(as),
                        "quality",
                        quality,
                        "clip",
                        clip,
                        "captureBeyondViewport",
                        beyondViewport,
                        "optimizeForSpeed",
                        true);
        return shot.path("data").asText();
    }
}
