package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request's way into the isolated world of one document. */
public record World(Tab tab, Realm realm, Deadline deadline) {
    private static final Pattern GONE = Pattern.compile(
            "(?i)context|navigated or closed|is gone|no frame|frame with the given id|promise was collected|does not belong to the document");
    private static final long FRAME_WAIT_MILLIS = 300;
    private static final AtomicLong GROUPS = new AtomicLong();

    private record Installed(Set<Bundle> bundles) {}

    static Optional<World> of(Tab tab, String frameId, Deadline deadline) {
        tab.requireAlive();
        try {
            return tab.frames().realm(tab, frameId, deadline).map(realm -> new World(tab, realm, deadline));
        } catch (CdpException gone) {
            return Optional.empty();
        }
    }

    Optional<World> of(String frameId) {
        return of(tab, frameId, deadline);
    }

    /** The same world, for a step that may not use the whole deadline. */
    public World within(Deadline sooner) {
        return new World(tab, realm, sooner);
    }

    public Element element(int id) {
        return new Element(this, id);
    }

    public boolean isMain() {
        return realm.frameId().equals(tab.id());
    }

    /** Calls a function that the bundle exports, and gives its result. */
    public JsonNode call(Bundle bundle, String function, @Nullable Object... arguments) {
        install(Bundle.CORE);
        install(bundle);
        return answerOf(dispatching(bundle, function), arguments);
    }

    private static String dispatching(Bundle bundle, String function) {
        return Bundle.CORE.global() + ".dispatch(" + bundle.global() + "." + function + ", given)";
    }

    private JsonNode answerOf(String expression, @Nullable Object... arguments) {
        JsonNode answer = run(
                        "function (given) { return " + expression + " }",
                        List.of(Map.of("value", Arrays.asList(arguments))))
                .path("value");
        if (answer.has("kind")) {
            String kind = answer.path("kind").asText().toUpperCase(Locale.ROOT).replace('-', '_');
            throw ProblemKind.valueOf(kind).because(answer.path("detail").asText());
        }
        return answer.path("value");
    }

    public JsonNode core(String function, @Nullable Object... arguments) {
        return call(Bundle.CORE, function, arguments);
    }

    /** Lets the page draw that many frames and run the tasks that are queued. A page that is replaced has done so. */
    public void awaitFrames(int frames) {
        try {
            // A frame that is out of sight draws nothing, and one that may run no script has no timers.
            within(deadline.atMost(FRAME_WAIT_MILLIS)).core("awaitFrames", frames);
        } catch (Problem e) {
            if (e.kind() != ProblemKind.TIMEOUT && !(e instanceof PageChanged)) {
                throw e;
            }
        }
    }

    /** Awaits frames and then calls a function of the core bundle, in one round trip. The function may run twice. */
    public JsonNode afterFrames(int frames, String function, @Nullable Object... arguments) {
        install(Bundle.CORE);
        try {
            return within(deadline.atMost(FRAME_WAIT_MILLIS))
                    .answerOf(
                            Bundle.CORE.global() + ".awaitFrames(" + frames + ").then(() => "
                                    + dispatching(Bundle.CORE, function) + ")",
                            arguments);
        } catch (Problem e) {
            if (e.kind() != ProblemKind.TIMEOUT) {
                throw e;
            }
            return core(function, arguments);
        }
    }

    /** The iframe element that holds this document; empty for the tab's own. */
    public Optional<Element> owner() {
        if (isMain()) {
            return Optional.empty();
        }
        World parent = tab.frames().parentOf(realm.frameId()).flatMap(this::of).orElseThrow(PageChanged::new);
        int node = parent.cdp("DOM.getFrameOwner", "frameId", realm.frameId())
                .path("backendNodeId")
                .asInt();
        return Optional.of(parent.element(
                parent.withNodes("idOf", List.of(), List.of(node)).asInt()));
    }

    /** The iframe elements around this document, from the inside out. */
    public List<Element> owners() {
        return Stream.iterate(
                        owner(),
                        Optional::isPresent,
                        frame -> frame.orElseThrow().world().owner())
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Boxes in this document's viewport, as they lie in the tab's. */
    public List<Rect> inTab(List<Rect> boxes) {
        List<Rect> outside = boxes;
        for (Element frame : owners()) {
            outside = frame.call("boxesOutside", outside)
                    .valueStream()
                    .map(Rect::of)
                    .toList();
        }
        return outside;
    }

    /** A command to this document's session. */
    public JsonNode cdp(String method, @Nullable Object... params) {
        return await(realm.session().send(method, params));
    }

    JsonNode await(CompletableFuture<JsonNode> answer) {
        try {
            return tab.await(answer, deadline, "the page to answer (a script may be keeping it busy)");
        } catch (CdpException e) {
            throw GONE.matcher(e.reason()).find() ? new PageChanged() : e;
        }
    }

    /** Gives the work a group for the remote objects that it makes, and releases them afterwards. */
    <T> T withObjects(Function<String, T> work) {
        String group = "porthole-" + GROUPS.incrementAndGet();
        try {
            return work.apply(group);
        } finally {
            realm.session().tell("Runtime.releaseObjectGroup", "objectGroup", group);
        }
    }

    /** The remote object that a call of the core bundle gives; empty for null. */
    String objectOf(String group, String call) {
        install(Bundle.CORE);
        JsonNode answer = cdp(
                "Runtime.evaluate",
                "expression",
                Bundle.CORE.global() + "." + call,
                "uniqueContextId",
                realm.uniqueId(),
                "objectGroup",
                group,
                "silent",
                true);
        if (answer.has("exceptionDetails")) {
            throw new PageChanged();
        }
        return answer.path("result").path("objectId").asText();
    }

    /** Calls a function of the core bundle with plain values, and then with nodes that the debugger has named. */
    JsonNode withNodes(String function, List<?> values, List<Integer> backendNodeIds) {
        install(Bundle.CORE);
        return withObjects(group -> {
            List<Map<String, ?>> arguments = new ArrayList<>();
            values.forEach(value -> arguments.add(Map.of("value", value)));
            backendNodeIds.stream()
                    .map(node -> realm.session()
                            .send(
                                    "DOM.resolveNode",
                                    "backendNodeId",
                                    node,
                                    "executionContextId",
                                    realm.id(),
                                    "objectGroup",
                                    group)
                            .exceptionally(removed -> Json.object()))
                    .toList()
                    .forEach(resolving -> {
                        JsonNode object = await(resolving).path("object").path("objectId");
                        arguments.add(object.isMissingNode() ? Map.of() : Map.of("objectId", object));
                    });
            return run(
                            "function (...given) { return %s.%s(...given) }".formatted(Bundle.CORE.global(), function),
                            arguments)
                    .path("value");
        });
    }

    private void install(Bundle bundle) {
        Set<Bundle> installed =
                realm.remembered(Installed.class, () -> new Installed(ConcurrentHashMap.newKeySet())).bundles;
        if (!installed.contains(bundle)) {
            // Installing twice would lose what the first copy knows, such as its refs.
            run("function () { " + bundle.global() + " ?? " + bundle.installer() + " }", List.of());
            installed.add(bundle);
        }
    }

    private JsonNode run(String function, List<? extends Map<String, ?>> arguments) {
        JsonNode answer = cdp(
                "Runtime.callFunctionOn",
                "functionDeclaration",
                function,
                "arguments",
                arguments,
                "uniqueContextId",
                realm.uniqueId(),
                "returnByValue",
                true,
                "awaitPromise",
                true,
                "silent",
                true);
        if (answer.has("exceptionDetails")) {
            throw ProblemKind.INTERNAL.because("The agent's script failed in this page: "
                    + answer.path("exceptionDetails")
                            .path("exception")
                            .path("description")
                            .asText());
        }
        return answer.path("result");
    }
}
