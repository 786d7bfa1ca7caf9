package dev.porthole.agent.page.files;

import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.chromium.Launch;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Activity;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.SchemaName;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings what pages download into the files folder. A CDP client may send downloads to a folder of its own at any
 * time, so each is taken from wherever the browser says that it put it, and a client's file is copied, never moved.
 */
public final class Downloads implements BrowserListener {
    private static final Logger LOG = LoggerFactory.getLogger(Downloads.class);
    private static final int REMEMBERED = 1_000;

    private record Transfer(FileStore.Slot slot, CompletableFuture<StoredFile> result, CdpSession browser) {}

    @SchemaName("BrowserDownloadUnderWay")
    public record UnderWay(String name, String lane, long receivedBytes) {}

    /** Hears how each download has ended. */
    public interface Listener {
        void downloaded(StoredFile file);

        void downloadFailed(String lane, String name, Problem why);
    }

    private final FileStore files;
    private final Listener listener;
    private final Pages pages;
    private final Map<String, Transfer> underWay = new ConcurrentHashMap<>();
    private final LinkedHashMap<String, String> names = new LinkedHashMap<>();
    private final List<BiConsumer<String, CompletableFuture<StoredFile>>> watchers = new CopyOnWriteArrayList<>();
    private final Activity activity;
    private final UnfetchedFiles unfetched;
    private volatile Runnable steer = () -> {};

    /** Where the agent's own browser saves. Null for somebody else's. */
    private volatile @Nullable Path folder;

    public Downloads(FileStore files, Pages pages, Activity activity, UnfetchedFiles unfetched, Listener listener) {
        this.listener = listener;
        this.activity = activity;
        this.unfetched = unfetched;
        this.files = files;
        this.pages = pages;
        pages.whenClientLeft(() -> steer.run());
        pages.changes().listen(() -> {
            if (!underWay.isEmpty() && !pages.active().isEmpty()) {
                Set<String> lanes = pages.laneNames();
                cancel(slot -> !lanes.contains(slot.lane()), failed("its lane was closed"));
            }
        });
    }

    public List<UnderWay> underWay() {
        return underWay.values().stream()
                .map(Transfer::slot)
                .map(slot -> new UnderWay(slot.name(), slot.lane(), files.receivedBy(slot)))
                .sorted(Comparator.comparing(UnderWay::name))
                .toList();
    }

    /** The watcher gets the lane of each download that begins, and must not block. Running the result removes it. */
    public Runnable listen(BiConsumer<String, CompletableFuture<StoredFile>> watcher) {
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    public void cancel(UnderWay download) {
        cancel(new FileStore.Slot(download.lane, download.name)::equals, failed("it was cancelled"));
    }

    private void cancel(Predicate<FileStore.Slot> meant, Problem why) {
        underWay.forEach((guid, transfer) -> {
            if (meant.test(transfer.slot)) {
                transfer.browser.tell("Browser.cancelDownload", "guid", guid);
                fail(guid, why);
            }
        });
    }

    /** The name that a download has in the files folder. It is known as soon as the download begins. */
    public synchronized Optional<String> nameOf(String guid, Deadline deadline) {
        deadline.atMost(1_000).waitOn(this, () -> names.containsKey(guid));
        return Optional.ofNullable(names.get(guid));
    }

    @Override
    public void browserStarted(Browser browser, boolean recovering, Deadline deadline) {
        CdpSession session = browser.cdp().browser();
        Launch launch = browser.launch();
        boolean own = launch != null;
        files.sweep();
        Path saving = launch == null ? null : files.clearedFor(launch.contextId());
        folder = saving;
        session.on("Browser.downloadWillBegin", event -> begin(session, own, event));
        session.on("Browser.downloadProgress", event -> progress(browser, event));
        session.whenEnded(() -> underWay.forEach((guid, transfer) -> {
            if (transfer.browser.equals(session)) {
                fail(guid, failed("the browser stopped"));
            }
        }));
        // Somebody else's browser keeps its own download folder.
        @Nullable
        Object[] behaviour = {
            "behavior", own ? "allowAndName" : "default",
            "downloadPath", saving == null ? null : FileNames.text(saving),
            "eventsEnabled", true
        };
        steer = () -> session.tell("Browser.setDownloadBehavior", behaviour);
        session.call(deadline, "Browser.setDownloadBehavior", behaviour);
    }

    private void begin(CdpSession browser, boolean own, JsonNode event) {
        String guid = event.path("guid").asText();
        Tab tab = pages.ofFrame(event.path("frameId").asText()).orElse(null);
        if (tab == null && !own) {
            return;
        }
        String lane = tab == null ? Tabs.DEFAULT_LANE : tab.lane();
        if (lane == null) {
            // Nobody asked a tab of the agent's own, such as a crawl's, for a file.
            browser.tell("Browser.cancelDownload", "guid", guid);
            return;
        }
        CompletableFuture<StoredFile> result = new CompletableFuture<>();
        FileStore.Slot slot = files.expect(lane, event.path("suggestedFilename").asText(), result);
        underWay.put(guid, new Transfer(slot, result, browser));
        watchers.forEach(watcher -> watcher.accept(lane, result));
        synchronized (this) {
            names.put(guid, slot.name());
            if (names.size() > REMEMBERED) {
                names.pollFirstEntry();
            }
            notifyAll();
        }
    }

    private void progress(Browser browser, JsonNode event) {
        String guid = event.path("guid").asText();
        String state = event.path("state").asText();
        if (state.equals("canceled")) {
            fail(guid, failed("it was cancelled or cut off"));
        } else if (state.equals("completed")) {
            Transfer transfer = underWay.remove(guid);
            if (transfer != null) {
                Thread.ofVirtual().name("download").start(() -> finish(browser, transfer, event));
            }
        } else {
            Optional.ofNullable(underWay.get(guid)).ifPresent(transfer -> grew(transfer.slot, event));
        }
    }

    private void grew(FileStore.Slot slot, JsonNode event) {
        long bytes = event.path("receivedBytes").asLong();
        // One that has stalled does not keep the session awake.
        if (bytes > files.receivedBy(slot)) {
            activity.touch();
        }
        try {
            files.progress(slot, bytes, event.path("totalBytes").asLong());
        } catch (Problem tooLarge) {
            cancel(slot::equals, tooLarge);
        }
    }

    private void finish(Browser browser, Transfer transfer, JsonNode event) {
        try {
            StoredFile file = take(browser, transfer.slot, event);
            files.release(transfer.slot);
            listener.downloaded(file);
            transfer.result.complete(file);
        } catch (IOException e) {
            fail(transfer, failed("its file could not be taken from the browser (" + e + ")"));
        } catch (RuntimeException e) {
            fail(transfer, Problem.of(e));
        }
    }

    private StoredFile take(Browser browser, FileStore.Slot slot, JsonNode event) throws IOException {
        if (!Set.of("127.0.0.1", "localhost", "[::1]")
                .contains(browser.endpoint().getHost())) {
            throw failed("the browser saved it on another machine");
        }
        Path incoming = requireNonNullElseGet(folder, files::incoming);
        Path saved = event.has("filePath")
                ? FileNames.parse(event.path("filePath").asText())
                : FileNames.resolve(incoming, event.path("guid").asText());
        if (!incoming.equals(saved.getParent())) {
            try (InputStream bytes = Files.newInputStream(saved)) {
                return files.put(slot.lane(), slot.name(), bytes);
            }
        }
        try {
            StoredFile file = files.moveIn(saved, slot.lane(), slot.name());
            unfetched.add(file.path());
            return file;
        } finally {
            FileStore.discard(saved);
        }
    }

    private void fail(String guid, Problem why) {
        Transfer transfer = underWay.remove(guid);
        if (transfer != null) {
            fail(transfer, why);
        }
    }

    private void fail(Transfer transfer, Problem why) {
        LOG.info("A download in lane {} was not kept: {}", transfer.slot.lane(), why.detail());
        files.lose(transfer.slot, why);
        listener.downloadFailed(transfer.slot.lane(), transfer.slot.name(), why);
        transfer.result.completeExceptionally(why);
    }

    private static Problem failed(String why) {
        return ProblemKind.NOT_FOUND.because("The download did not finish: " + why + ".");
    }
}
