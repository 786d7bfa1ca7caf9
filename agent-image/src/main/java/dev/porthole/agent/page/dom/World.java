package dev.porthole.agent.page.dom;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpException;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request's way into the isolated world of one document. */
public record World(Tab tab, Realm realm, Deadline deadline) {
    private static final Pattern GONE = Pattern.compile(
            "(?i)context|navigated or closed|is gone|no frame|frame with the given id|promise was collected|does not belong to the document");
    private static final long FRAME_WAIT_MILLIS = 300;
    private static final AtomicLong GROUPS = new AtomicLong();

    private record Installed(Set<String> bundles) {}

    private record OfDocument(int commits, Map<Class<?>, Object> known) {}

    /** The latest action of which the document has heard. */
    private record Told(AtomicLong action) {}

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

    public DocumentScript inPage() {
        return inPage(Bundle.CORE);
    }

    public <T> T inPage(Bundle<T> bundle) {
        return script(bundle.api(), bundle, null, null);
    }

    /** Awaits frames and then makes the call, in one round trip. The function may run twice. */
    public DocumentScript afterFrames(int frames) {
        return script(DocumentScript.class, Bundle.CORE, null, frames);
    }

    /** Lets the page draw that many frames and run the tasks that are queued. A page that is replaced has done so. */
    public void awaitFrames(int frames) {
        try {
            // A frame that is out of sight draws nothing, and one that may run no script has no timers.
            within(deadline.atMost(FRAME_WAIT_MILLIS)).inPage().awaitFrames(frames);
        } catch (Problem e) {
            if (e.kind() != ProblemKind.TIMEOUT && !(e instanceof PageChanged)) {
                throw e;
            }
        }
    }

    /** Makes sure that the document knows of the tab's latest action. Any call tells it. */
    public void noteAction() {
        if (told().get() != tab.action()) {
            inPage().pixelRatio();
        }
    }

    private AtomicLong told() {
        return realm.remembered(Told.class, () -> new Told(new AtomicLong())).action;
    }

    /**
     * What has been found out about the tab's own document, which is kept until the next one. A realm can outlast a
     * document: a popup's first page takes over that of its blank one.
     */
    <T> T ofDocument(Class<T> type, Supplier<T> findOut) {
        int commits = tab.state().now().commits();
        OfDocument current = (OfDocument) realm.memory()
                .compute(
                        OfDocument.class,
                        (_, old) -> old instanceof OfDocument same && same.commits == commits
                                ? same
                                : new OfDocument(commits, new ConcurrentHashMap<>()));
        if (!current.known.containsKey(type)) {
            current.known.putIfAbsent(type, findOut.get());
        }
        return type.cast(requireNonNull(current.known.get(type)));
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
        return Optional.of(parent.inPage().firstOf(new DocumentScript.Nodes(List.of(node))));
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
            outside = frame.inPage().boxesOutside(outside);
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
    String objectOf(String group, Consumer<DocumentScript> call) {
        install(Bundle.CORE);
        JsonNode answer = cdp(
                "Runtime.evaluate",
                "expression",
                Bundle.CORE.expression(call),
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

    /** @param first what each call takes before its own arguments */
    <T> T script(Class<T> api, Bundle<?> bundle, @Nullable Findable first, @Nullable Integer frames) {
        return Bridge.proxy(api, (method, given) -> {
            install(Bundle.CORE);
            install(bundle);
            List<@Nullable Object> arguments = new ArrayList<>(given);
            if (first != null) {
                arguments.addFirst(first);
            }
            String function = bundle.global() + "." + method.getName();
            return Bridge.read(dispatch(function, arguments, frames), method, this);
        });
    }

    private JsonNode dispatch(String function, List<@Nullable Object> arguments, @Nullable Integer frames) {
        told().set(tab.action());
        String call = Bundle.CORE.global() + ".dispatch(" + function + ", given, nodes, action)";
        if (!arguments.isEmpty() && arguments.getLast() instanceof DocumentScript.Nodes(List<Integer> nodes)) {
            return withObjects(group -> run(call, arguments.subList(0, arguments.size() - 1), resolve(nodes, group)));
        }
        try {
            if (frames != null) {
                String waiting = Bundle.CORE.expression(it -> it.awaitFrames(frames)) + ".then(() => " + call + ")";
                return within(deadline.atMost(FRAME_WAIT_MILLIS)).run(waiting, arguments, List.of());
            }
        } catch (Problem e) {
            if (e.kind() != ProblemKind.TIMEOUT) {
                throw e;
            }
        }
        return run(call, arguments, List.of());
    }

    /** Each as an argument of a CDP call. A node that has been removed is undefined. */
    private List<JsonNode> resolve(List<Integer> backendNodeIds, String group) {
        return backendNodeIds.stream()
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
                .stream()
                .<JsonNode>map(resolving -> CdpSession.params(
                        "objectId", await(resolving).path("object").get("objectId")))
                .toList();
    }

    private void install(Bundle<?> bundle) {
        Set<String> installed =
                realm.remembered(Installed.class, () -> new Installed(ConcurrentHashMap.newKeySet())).bundles;
        if (!installed.contains(bundle.name())) {
            run("void (" + bundle.installer() + ")", List.of(), List.of());
            installed.add(bundle.name());
        }
    }

    private JsonNode run(String expression, List<?> given, List<JsonNode> nodes) {
        JsonNode answer = cdp(
                "Runtime.callFunctionOn",
                "functionDeclaration",
                "function (action, given, ...nodes) { return " + expression + " }",
                "arguments",
                Stream.concat(
                                Stream.of(Map.of("value", tab.action()), Map.of("value", Bridge.json(given))),
                                nodes.stream())
                        .toList(),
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
                    + answer.at("/exceptionDetails/exception/description").asText());
        }
        return answer.at("/result/value");
    }
}
