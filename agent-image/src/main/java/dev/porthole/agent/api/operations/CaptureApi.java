package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.porthole.agent.api.Binary;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.page.dom.Locator;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.read.Printing;
import dev.porthole.agent.page.read.Screenshots;
import dev.porthole.agent.page.read.Snapshots;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pictures of a page. */
public record CaptureApi() {
    private static final Pattern CLIP =
            Pattern.compile(String.join(",", Collections.nCopies(4, " *(\\d{1,9}(?:\\.\\d{1,20})?) *")));

    record BrowserScreenshotRequest(
            @Doc(value = "Default: png.", obvious = true) Screenshots.@Nullable Format format,

            @Doc(value = "For jpeg and webp.", obvious = true) @Range(max = 100) @Nullable
            Integer quality,

            @Doc(value = "The whole page, not only what is in the viewport.", obvious = true) @Nullable
            Boolean fullPage,

            @Doc("With fullPage: how many CSS pixels down the page to start. Default: 0.")
            @Range(max = Integer.MAX_VALUE)
            @Nullable
            Integer top,

            @Doc("With fullPage: the most CSS pixels to take. Default: down to the end.")
            @Range(min = 1, max = Integer.MAX_VALUE)
            @Nullable
            Integer height,

            @Doc("Draw each ref on its element.") @Nullable Boolean annotate,

            @Doc("x,y,width,height in CSS pixels: a part of the viewport, or with fullPage of the page.") @Nullable
            String clip,

            @Doc(value = "Make a wider picture this many pixels wide.", obvious = true)
            @Range(min = 16, max = 100_000)
            @Nullable
            Integer maxWidth,

            @JsonUnwrapped @Nullable Locator element) {}

    record BrowserPdfRequest(@JsonUnwrapped Printing printing) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/screenshot", BrowserScreenshotRequest.class, Binary.class)
                        .named(
                                "takeBrowserScreenshot",
                                "Take a picture of the viewport, of the whole page, or of one element. To find something to act on, take a snapshot.")
                        .asTool("browser_screenshot")
                        .alsoFor(Scope.AGENT)
                        .onTab(CaptureApi::screenshot),
                Operation.get("/pdf", BrowserPdfRequest.class, Binary.class)
                        .named("getBrowserPdf", "Print the page to a PDF.")
                        .asTool("browser_pdf")
                        .alsoFor(Scope.AGENT)
                        .onTab(CaptureApi::pdf));
    }

    private static Binary pdf(Tab tab, BrowserPdfRequest request, Call call) {
        if (!Mask.current().isEmpty()) {
            String text = new Snapshots(call.dom(tab), false).take(null);
            if (!Mask.current().apply(text).equals(text)) {
                throw ProblemKind.FORBIDDEN.because(
                        "The page shows a value that a person typed, and a PDF's text cannot"
                                + " be masked. Read it with GET /markdown.");
            }
        }
        return new Binary("application/pdf", request.printing.pdfOf(tab, call.deadline()));
    }

    private static Binary screenshot(Tab tab, BrowserScreenshotRequest request, Call call) {
        boolean fullPage = Boolean.TRUE.equals(request.fullPage);
        if (fullPage && request.element != null) {
            throw ProblemKind.INVALID_REQUEST.because("Give 'fullPage' or an element, not both.");
        }
        if (!fullPage && (request.top != null || request.height != null)) {
            throw ProblemKind.INVALID_REQUEST.because("Fields 'top' and 'height' need 'fullPage'.");
        }
        if (request.clip != null && (request.element != null || request.top != null || request.height != null)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'clip' cannot be combined with an element, 'top' or 'height'. Give only one of them.");
        }
        Screenshots.Format format = requireNonNullElse(request.format, Screenshots.Format.PNG);
        Screenshots shots = new Screenshots(
                call.dom(tab), format, request.quality, Boolean.TRUE.equals(request.annotate), request.maxWidth);
        byte[] image;
        if (request.element != null) {
            image = shots.element(request.element);
        } else if (request.clip != null) {
            image = fullPage ? shots.partOfPage(rectOf(request.clip)) : shots.part(rectOf(request.clip));
        } else {
            image = fullPage ? shots.page(requireNonNullElse(request.top, 0), request.height) : shots.viewport();
        }
        return new Binary("image/" + Json.nameOf(format), image);
    }

    private static Rect rectOf(String clip) {
        Matcher numbers = CLIP.matcher(clip);
        double[] sides = numbers.matches()
                ? IntStream.rangeClosed(1, 4)
                        .mapToDouble(i -> Double.parseDouble(numbers.group(i)))
                        .toArray()
                : new double[4];
        if (sides[2] < 1 || sides[3] < 1) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'clip' must be x,y,width,height, such as 0,100,640,360, with a width and height of at least 1.");
        }
        return new Rect(sides[0], sides[1], sides[2], sides[3]);
    }
}
