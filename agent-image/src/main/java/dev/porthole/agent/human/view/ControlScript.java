package dev.porthole.agent.human.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Realm;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs {@code web/bundles/person.ts} in every frame of the tabs that people control, for as long as they do. */
public final class ControlScript implements PageListener {
    private static final String BINDING = "portholeAsks";

    /** A frame that takes longer is stuck, and must not hold up the input for the rest of the page. */
    private static final long ENTERING_MILLIS = 3_000;

    private final Map<Tab, Taken> taken = new HashMap<>();

    private static final class Taken {
        final Map<CdpSession, CompletableFuture<JsonNode>> scripts = new HashMap<>();
        final CompletableFuture<Boolean> entered =
                new CompletableFuture<Boolean>().completeOnTimeout(false, ENTERING_MILLIS, TimeUnit.MILLISECONDS);
        final List<Consumer<PageRequest>> people = new ArrayList<>();
    }

    @Override
    public synchronized void sessionAttached(Tab tab, CdpSession session) {
        session.on("Runtime.bindingCalled", event -> heard(tab, session, event));
        // The tab's frames have heard of it first.
        session.on(
                "Page.fileChooserOpened",
                _ -> tab.frames().fileChooser().ifPresent(chooser -> passOn(tab, new PageRequest.Files(chooser))));
        Taken control = taken.get(tab);
        if (control != null) {
            control.scripts.keySet().retainAll(tab.frames().sessions());
            enter(control, session);
        }
    }

    /** The person must not block. Running the result gives the control up. */
    synchronized Runnable take(Tab tab, Consumer<PageRequest> person) {
        Taken control = taken.computeIfAbsent(tab, key -> new Taken());
        control.people.add(person);
        tab.frames().sessions().forEach(session -> enter(control, session));
        var _ = CompletableFuture.allOf(control.scripts.values().toArray(CompletableFuture<?>[]::new))
                .whenComplete((all, gone) -> control.entered.complete(true));
        return () -> release(tab, control, person);
    }

    /** Input takes a faster way to the page than scripts do, so it must wait for this. */
    synchronized CompletableFuture<Boolean> entered(Tab tab) {
        Taken control = taken.get(tab);
        return control == null ? CompletableFuture.completedFuture(false) : control.entered;
    }

    /** One call in one frame. */
    static CompletableFuture<JsonNode> call(Realm realm, Consumer<PersonScript> call) {
        // spotless:off
        return realm.session().send("Runtime.evaluate", "expression", PersonScript.BUNDLE.installAndCall(call),
                        "uniqueContextId", realm.uniqueId(), "awaitPromise", true, "returnByValue", true)
                .thenApply(answer -> answer.at("/result/value"));
        // spotless:on
    }

    /** The answers of the frames that give one. All are asked at once, so that the stuck ones cost one wait in all. */
    static Map<Realm, JsonNode> callEverywhere(Tab tab, Consumer<PersonScript> call) {
        Map<Realm, JsonNode> answers = new ConcurrentHashMap<>();
        CompletableFuture.allOf(tab.frames().realms().stream()
                        .map(realm -> call(realm, call).thenAccept(answer -> answers.put(realm, answer)))
                        .toArray(CompletableFuture<?>[]::new))
                .handle((all, gone) -> true)
                .completeOnTimeout(false, ENTERING_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        return answers;
    }

    private void heard(Tab tab, CdpSession session, JsonNode event) {
        if (!event.path("name").asText().equals(BINDING)) {
            return;
        }
        JsonNode asked = Json.parse(event.path("payload").asText().getBytes(UTF_8));
        if (asked.has("copied")) {
            passOn(tab, new PageRequest.Copy());
            return;
        }
        PageRequest.Field field = Json.MAPPER.convertValue(asked.get("field"), PageRequest.Field.class);
        tab.frames().realms().stream()
                .filter(it -> it.session().equals(session)
                        && it.id() == event.path("executionContextId").asInt())
                .forEach(realm -> passOn(tab, new PageRequest.Pick(realm, field)));
    }

    private void passOn(Tab tab, PageRequest request) {
        peopleIn(tab).forEach(person -> person.accept(request));
    }

    private synchronized List<Consumer<PageRequest>> peopleIn(Tab tab) {
        Taken control = taken.get(tab);
        return control == null ? List.of() : List.copyOf(control.people);
    }

    private synchronized void release(Tab tab, Taken control, Consumer<PageRequest> person) {
        control.people.remove(person);
        if (control.people.isEmpty()) {
            taken.remove(tab);
            control.scripts.forEach((session, script) -> {
                remove(session, script);
                remove(session, runInEveryFrame(session, PersonScript::leave));
            });
        }
    }

    private static void enter(Taken control, CdpSession session) {
        control.scripts.computeIfAbsent(session, key -> {
            session.tell("Runtime.addBinding", "name", BINDING, "executionContextName", Realm.NAME);
            return runInEveryFrame(session, PersonScript::enter);
        });
    }

    private static CompletableFuture<JsonNode> runInEveryFrame(CdpSession session, Consumer<PersonScript> call) {
        return session.send(
                "Page.addScriptToEvaluateOnNewDocument",
                "source",
                PersonScript.BUNDLE.installAndCall(call),
                "worldName",
                Realm.NAME,
                "runImmediately",
                true);
    }

    private static void remove(CdpSession session, CompletableFuture<JsonNode> script) {
        var _ = script.thenAccept(added -> session.tell(
                "Page.removeScriptToEvaluateOnNewDocument",
                "identifier",
                added.path("identifier").asText()));
    }
}
