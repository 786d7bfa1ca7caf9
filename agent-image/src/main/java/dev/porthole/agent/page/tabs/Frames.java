package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.support.Deadline;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A tab's frames: which CDP session serves each, which holds which, and the agent's realm in each. */
public final class Frames {
    /**
     * A page's request for a file dialog.
     *
     * @param backendNodeId its file input; 0 when a script has asked through the File System Access API
     */
    public record FileChooser(CdpSession session, int backendNodeId, boolean multiple) {}

    /** How often the tab's frames have asked for a navigation, for a new tab, and for a file. */
    public record Requests(int navigations, int windows, int files) {}

    private final AtomicInteger navigations = new AtomicInteger();
    private final AtomicInteger windows = new AtomicInteger();
    private final AtomicInteger files = new AtomicInteger();
    private final Map<String, CdpSession> sessions = new ConcurrentHashMap<>();
    private final Map<String, String> parents = new ConcurrentHashMap<>();
    private final Map<String, Realm> realms = new ConcurrentHashMap<>();
    private final Set<String> loading = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable FileChooser> fileChooser = new AtomicReference<>();

    Frames(String mainFrameId, CdpSession session) {
        sessions.put(mainFrameId, session);
    }

    /** The tab's own session, and those of its out-of-process frames. */
    public Collection<CdpSession> sessions() {
        return Set.copyOf(sessions.values());
    }

    public Optional<String> parentOf(String frameId) {
        return Optional.ofNullable(parents.get(frameId));
    }

    /** The frames directly inside this one that run in its process. */
    public List<String> localChildrenOf(Realm realm) {
        return parents.keySet().stream()
                .filter(id -> realm.frameId().equals(parents.get(id))
                        && realm.session().equals(sessions.get(id)))
                .toList();
    }

    public Collection<Realm> realms() {
        return List.copyOf(realms.values());
    }

    /** Whether a frame below the main one has asked for a navigation that has not finished loading. */
    public boolean isLoadingSubframe() {
        return loading.stream().anyMatch(parents::containsKey);
    }

    public Requests requests() {
        return new Requests(navigations.get(), windows.get(), files.get());
    }

    /** The newest request for a file dialog, until it is answered or the tab has another page. */
    public Optional<FileChooser> fileChooser() {
        return Optional.ofNullable(fileChooser.get());
    }

    public void closeFileChooser() {
        fileChooser.set(null);
    }

    /** The realm of the frame's document, made on first use. Empty when the frame has gone or is changing process. */
    public Optional<Realm> realm(Tab tab, String frameId, Deadline deadline) {
        CdpSession session = sessions.get(frameId);
        if (session != null && !realms.containsKey(frameId)) {
            tab.await(
                    session.send("Page.createIsolatedWorld", "frameId", frameId, "worldName", Realm.NAME),
                    deadline,
                    "the page to answer (a script may be keeping it busy)");
        }
        return Optional.ofNullable(realms.get(frameId));
    }

    /** Whether the frame is in this tab. */
    boolean has(String frameId) {
        return sessions.containsKey(frameId);
    }

    /** Follows the frames that a session serves, from its root frame down to the next process. */
    void follow(String rootFrameId, CdpSession session) {
        sessions.put(rootFrameId, session);
        realms.remove(rootFrameId);
        session.on("Page.frameAttached", event -> {
            sessions.put(frameOf(event), session);
            parents.put(frameOf(event), event.path("parentFrameId").asText());
        });
        session.on("Page.frameDetached", event -> {
            sessions.remove(frameOf(event), session);
            if (!event.path("reason").asText().equals("swap")) {
                parents.remove(frameOf(event));
                loading.remove(frameOf(event));
            }
        });
        session.on("Page.frameRequestedNavigation", event -> {
            if (event.path("disposition").asText().equals("currentTab")) {
                loading.add(frameOf(event));
                navigations.incrementAndGet();
            } else {
                windows.incrementAndGet();
            }
        });
        session.on("Page.windowOpen", event -> windows.incrementAndGet());
        session.on("Page.frameStoppedLoading", event -> loading.remove(frameOf(event)));
        session.on("Page.navigatedWithinDocument", event -> loading.remove(frameOf(event)));
        session.on("Page.fileChooserOpened", event -> {
            fileChooser.set(new FileChooser(
                    session,
                    event.path("backendNodeId").asInt(),
                    event.path("mode").asText().equals("selectMultiple")));
            files.incrementAndGet();
        });
        session.on("Page.frameNavigated", event -> {
            if (!event.path("frame").has("parentId")) {
                closeFileChooser();
            }
        });
        // The system's file dialog would hold the display up, and show the machine's files to a viewer.
        session.tell("Page.setInterceptFileChooserDialog", "enabled", true);
        followRealms(session);
        session.whenEnded(() -> sessions.values().removeIf(session::equals));
    }

    private void followRealms(CdpSession session) {
        session.on("Runtime.executionContextCreated", event -> {
            JsonNode context = event.path("context");
            if (context.path("name").asText().equals(Realm.NAME)) {
                String frameId = frameOf(context.path("auxData"));
                realms.put(
                        frameId,
                        new Realm(
                                frameId,
                                session,
                                context.path("id").asInt(),
                                context.path("uniqueId").asText(),
                                new ConcurrentHashMap<>()));
            }
        });
        session.on(
                "Runtime.executionContextDestroyed",
                event -> realms.values()
                        .removeIf(realm -> realm.uniqueId()
                                .equals(event.path("executionContextUniqueId").asText())));
        Runnable forgetAll =
                () -> realms.values().removeIf(realm -> realm.session().equals(session));
        session.on("Runtime.executionContextsCleared", event -> forgetAll.run());
        session.whenEnded(forgetAll);
    }

    private static String frameOf(JsonNode event) {
        return event.path("frameId").asText();
    }
}
