package dev.porthole.agent.human.handoff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.security.mask.TypedSecret;
import dev.porthole.agent.security.mask.TypedValues;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Learns what is typed into secret fields. It listens in the pages, so it does not matter by which way the input came.
 * From a hand-off's beginning until the API next types in that lane, fields that only may be secret count too: a person's
 * last keys may arrive after the end.
 */
public final class SecretWatch implements PageListener {
    private static final Bundle<SecretsScript> BUNDLE = new Bundle<>("secrets", SecretsScript.class);
    private static final String BINDING = "portholeTyped";
    private static final long ARMING_MILLIS = 3_000;

    interface SecretsScript {
        void watch();

        void watchWarily();

        @Nullable
        Object host();

        /** Gives a function, to be called with the closed shadow root. */
        Object rootWatcher();
    }

    private final Pages pages;
    private final Handoffs handoffs;
    private final TypedValues values;

    /** The latest hand-off of each lane that is watched. */
    private final Map<String, String> watched = new ConcurrentHashMap<>();

    private final Set<CdpSession> wary = ConcurrentHashMap.newKeySet();
    private final Map<Tab, Integer> typedInByModels = new ConcurrentHashMap<>();

    public SecretWatch(Pages pages, Handoffs handoffs, TypedValues values) {
        this.values = values;
        this.pages = pages;
        this.handoffs = handoffs;
    }

    public Mask mask() {
        return values.mask();
    }

    /** Begins a hand-off, and returns once the lane's pages are listening. */
    public Handoff handOver(Tabs tabs, String lane, String instruction, Duration ttl) {
        if (!values.hasRoomForHandoff()) {
            throw ProblemKind.TOO_LARGE.because("This agent masks " + TypedValues.MAX_OF_HANDOFFS
                    + " typed values, and has no room for more. Start a new session, or a new pod.");
        }
        Handoff handoff;
        synchronized (this) {
            handoff = handoffs.begin(lane, instruction, ttl);
            watched.put(lane, handoff.id());
        }
        CompletableFuture<?>[] listening = tabs.all().stream()
                .filter(tab -> lane.equals(tab.lane()))
                .flatMap(tab -> tab.frames().sessions().stream().map(this::makeWary))
                .toArray(CompletableFuture<?>[]::new);
        // A page that a dialog or a script holds up takes no input either, and does this first when it goes on.
        CompletableFuture.allOf(listening)
                .handle((all, gone) -> true)
                .completeOnTimeout(false, ARMING_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        return handoff;
    }

    /** Runs a request that sends keys. What follows in its lane is a program's input, unless a person still has it. */
    public <T> T whileTyping(Tab tab, boolean byModel, Supplier<T> request) {
        String lane = requireNonNull(tab.lane());
        synchronized (this) {
            if (handoffs.pending(lane).isEmpty()) {
                watched.remove(lane);
            }
        }
        if (!byModel) {
            return request.get();
        }
        typedInByModels.merge(tab, 1, Integer::sum);
        try {
            return request.get();
        } finally {
            typedInByModels.computeIfPresent(tab, (same, requests) -> requests == 1 ? null : requests - 1);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void sessionAttached(Tab tab, CdpSession session) {
        // A popup gets its lane only after this.
        String lane = Optional.ofNullable(tab.lane())
                .or(() -> Optional.ofNullable(tab.openerId())
                        .flatMap(pages::ofFrame)
                        .map(Tab::lane))
                .orElse(tab.openerId() == null ? null : Tabs.DEFAULT_LANE);
        // One with no opener may be the person's new tab, or the lane's own after a crash.
        if (lane == null ? !handoffs.pending().isEmpty() : watched.containsKey(lane)) {
            wary.add(session);
        }
        session.whenEnded(() -> wary.remove(session));
        session.on("Runtime.bindingCalled", event -> heard(tab, session, event));
        session.on("Page.frameNavigated", event -> {
            // A page from before a hand-off comes back without a new document.
            if (event.path("type").asText().equals("BackForwardCacheRestore")) {
                listenAgain(session);
            }
        });
        // document.open() removes every listener, and makes no new document either.
        session.on("Page.documentOpened", event -> listenAgain(session));
        install(session);
    }

    private CompletableFuture<JsonNode> makeWary(CdpSession session) {
        return wary.add(session) ? install(session) : CompletableFuture.completedFuture(Json.object());
    }

    private void listenAgain(CdpSession session) {
        var _ = install(session)
                .thenAccept(script -> session.tell(
                        "Page.removeScriptToEvaluateOnNewDocument", "identifier", script.path("identifier")));
    }

    private CompletableFuture<JsonNode> install(CdpSession session) {
        Runnable bind = () -> session.tell("Runtime.addBinding", "name", BINDING, "executionContextName", Realm.NAME);
        bind.run();
        CompletableFuture<JsonNode> script = session.send(
                "Page.addScriptToEvaluateOnNewDocument",
                "source",
                BUNDLE.installAndCall(wary.contains(session) ? SecretsScript::watchWarily : SecretsScript::watch),
                "worldName",
                Realm.NAME,
                "runImmediately",
                true);
        // In a blank popup the script makes its world before Runtime is enabled, and such a world gets no binding.
        bind.run();
        return script;
    }

    private void heard(Tab tab, CdpSession session, JsonNode event) {
        if (!event.path("name").asText().equals(BINDING)) {
            return;
        }
        String payload = event.path("payload").asText();
        if (payload.isEmpty()) {
            Thread.startVirtualThread(() ->
                    openClosedRoot(session, event.path("executionContextId").asInt()));
            return;
        }
        JsonNode told = Json.parse(payload.getBytes(UTF_8));
        TypedSecret typed = new TypedSecret(
                told.path("site").asText(),
                told.path("key").asText(),
                told.path("value").asText(),
                told.path("settled").asBoolean(),
                Instant.now());
        String handoff = watched.get(requireNonNullElse(tab.lane(), Tabs.DEFAULT_LANE));
        if (handoff != null) {
            values.inHandoff(handoff, typed);
        } else if (!told.path("sure").asBoolean()) {
            values.edited(typed);
        } else if (typedInByModels.containsKey(tab)) {
            values.byModel(typed);
        } else {
            values.byAnyone(typed);
        }
    }

    /** Only the debugger can see into a closed shadow root. */
    private static void openClosedRoot(CdpSession session, int context) {
        Deadline deadline = Deadline.inMillis(30_000);
        String group = UUID.randomUUID().toString();
        try {
            JsonNode host = session.call(
                            deadline,
                            "Runtime.evaluate",
                            "expression",
                            BUNDLE.expression(SecretsScript::host),
                            "contextId",
                            context,
                            "objectGroup",
                            group)
                    .at("/result/objectId");
            JsonNode node = session.call(deadline, "DOM.describeNode", "objectId", host, "depth", 0, "pierce", true)
                    .at("/node/shadowRoots/0/backendNodeId");
            if (!node.isMissingNode()) {
                JsonNode root = session.call(
                                deadline,
                                "DOM.resolveNode",
                                "backendNodeId",
                                node,
                                "executionContextId",
                                context,
                                "objectGroup",
                                group)
                        .at("/object/objectId");
                session.call(
                        deadline,
                        "Runtime.callFunctionOn",
                        "objectId",
                        root,
                        "functionDeclaration",
                        "function () { " + BUNDLE.expression(SecretsScript::rootWatcher) + "(this) }");
            }
        } catch (Problem pageHasGone) {
            // Nothing more can be typed in it.
        } finally {
            session.tell("Runtime.releaseObjectGroup", "objectGroup", group);
        }
    }
}
