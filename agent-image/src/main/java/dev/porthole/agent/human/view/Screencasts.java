package dev.porthole.agent.human.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.Tab;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One screencast for each tab that somebody watches, and none for the others. A frame is the page's width and height in
 * CSS pixels, as two unsigned 16-bit numbers, and then a JPEG.
 */
public final class Screencasts {
    private static final int QUALITY = 80;

    /** The page's surface follows its new size at once on an idle machine, and much later on a busy one. */
    private static final long[] RETAKE_MILLIS = {200, 1_000, 3_000};

    private final Map<Tab, Cast> casts = new HashMap<>();
    private final AtomicLong captured = new AtomicLong();

    private static final class Cast {
        final List<Consumer<byte[]>> watchers = new CopyOnWriteArrayList<>();
        final AtomicLong resizes = new AtomicLong();
        Runnable stopListening = () -> {};

        /** A still page sends no more frames, so whoever joins gets this one. */
        byte @Nullable [] last;

        synchronized void join(Consumer<byte[]> watcher) {
            watchers.add(watcher);
            if (last != null) {
                watcher.accept(last);
            }
        }

        synchronized void show(byte[] frame) {
            last = frame;
            watchers.forEach(watcher -> watcher.accept(frame));
        }

        synchronized boolean leave(Consumer<byte[]> watcher) {
            watchers.remove(watcher);
            return watchers.isEmpty();
        }
    }

    public synchronized int running() {
        return casts.size();
    }

    public long captured() {
        return captured.get();
    }

    /** The watcher must not block. Running the result ends its watch. */
    synchronized Runnable watch(Tab tab, Consumer<byte[]> watcher) {
        Cast cast = casts.computeIfAbsent(tab, this::start);
        cast.join(watcher);
        return () -> leave(tab, cast, watcher);
    }

    private synchronized void leave(Tab tab, Cast cast, Consumer<byte[]> watcher) {
        if (cast.leave(watcher)) {
            casts.remove(tab);
            cast.stopListening.run();
            tab.session().tell("Page.stopScreencast");
        }
    }

    private Cast start(Tab tab) {
        Cast cast = new Cast();
        CdpSession session = tab.session();
        // Without sendLastFrame, which older browsers ignore, a busy one can drop a page's last frame.
        Runnable capture =
                () -> session.tell("Page.startScreencast", "format", "jpeg", "quality", QUALITY, "sendLastFrame", true);
        List<Runnable> listeners = List.of(
                session.on("Page.screencastFrame", event -> {
                    // At once: the browser drops frames while it waits, and a dropped one may be the page's last.
                    session.tell(
                            "Page.screencastFrameAck",
                            "sessionId",
                            event.path("sessionId").asInt());
                    captured.incrementAndGet();
                    cast.show(frameOf(event));
                }),
                session.on("Page.frameResized", _ -> retake(tab, cast, capture)),
                // A tab that has crashed or is changing process refuses to start.
                session.on("Page.frameNavigated", event -> {
                    if (!event.path("frame").has("parentId")) {
                        again(tab, cast, capture);
                    }
                }));
        cast.stopListening = () -> listeners.forEach(Runnable::run);
        capture.run();
        return cast;
    }

    /** The last frame of a still page that was resized may have the old size, or be squeezed into it. */
    private void retake(Tab tab, Cast cast, Runnable capture) {
        long resize = cast.resizes.incrementAndGet();
        for (long millis : RETAKE_MILLIS) {
            CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(() -> {
                if (cast.resizes.get() == resize) {
                    again(tab, cast, () -> {
                        tab.session().tell("Page.stopScreencast");
                        capture.run();
                    });
                }
            });
        }
    }

    private synchronized void again(Tab tab, Cast cast, Runnable capture) {
        if (cast.equals(casts.get(tab))) {
            capture.run();
        }
    }

    private static byte[] frameOf(JsonNode event) {
        byte[] jpeg = Base64.getDecoder().decode(event.path("data").asText());
        JsonNode metadata = event.path("metadata");
        return ByteBuffer.allocate(2 * Short.BYTES + jpeg.length)
                .putShort((short) Math.round(metadata.path("deviceWidth").asDouble()))
                .putShort((short) Math.round(metadata.path("deviceHeight").asDouble()))
                .put(jpeg)
                .array();
    }
}
