package dev.porthole.agent.human.view;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.tabs.PageListener;
import dev.porthole.agent.page.tabs.Tab;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs {@code web/bundles/person.ts} in every frame of the tabs that people control, for as long as they do. */
public final class ControlScript implements PageListener {
    private static final Bundle<PersonScript> PERSON = new Bundle<>("person", PersonScript.class);

    interface PersonScript {
        void enter();

        void leave();
    }

    /** A frame that takes longer is stuck, and must not hold up the input for the rest of the page. */
    private static final long ENTERING_MILLIS = 3_000;

    private final Map<Tab, Taken> taken = new HashMap<>();

    private static final class Taken {
        final Map<CdpSession, CompletableFuture<JsonNode>> scripts = new HashMap<>();
        final CompletableFuture<Boolean> entered =
                new CompletableFuture<Boolean>().completeOnTimeout(false, ENTERING_MILLIS, TimeUnit.MILLISECONDS);
        int people;
    }

    @Override
    public synchronized void sessionAttached(Tab tab, CdpSession session) {
        Taken control = taken.get(tab);
        if (control != null) {
            control.scripts.keySet().retainAll(tab.frames().sessions());
            enter(control, session);
        }
    }

    /** Running the result gives the control up. */
    synchronized Runnable take(Tab tab) {
        Taken control = taken.computeIfAbsent(tab, key -> new Taken());
        control.people++;
        tab.frames().sessions().forEach(session -> enter(control, session));
        var _ = CompletableFuture.allOf(control.scripts.values().toArray(CompletableFuture<?>[]::new))
                .whenComplete((all, gone) -> control.entered.complete(true));
        return () -> release(tab, control);
    }

    /** Input takes a faster way to the page than scripts do, so it must wait for this. */
    synchronized CompletableFuture<Boolean> entered(Tab tab) {
        Taken control = taken.get(tab);
        return control == null ? CompletableFuture.completedFuture(false) : control.entered;
    }

    private synchronized void release(Tab tab, Taken control) {
        if (--control.people == 0) {
            taken.remove(tab);
            control.scripts.forEach((session, script) -> {
                remove(session, script);
                remove(session, runInEveryFrame(session, PersonScript::leave));
            });
        }
    }

    private static void enter(Taken control, CdpSession session) {
        control.scripts.computeIfAbsent(session, key -> runInEveryFrame(session, PersonScript::enter));
    }

    private static CompletableFuture<JsonNode> runInEveryFrame(CdpSession session, Consumer<PersonScript> call) {
        return session.send(
                "Page.addScriptToEvaluateOnNewDocument",
                "source",
                PERSON.installAndCall(call),
                "worldName",
                "porthole-person",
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
