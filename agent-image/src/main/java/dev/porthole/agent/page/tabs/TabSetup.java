package dev.porthole.agent.page.tabs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.chromium.cdp.CdpSession;
import dev.porthole.agent.security.egress.ConnectFailures;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Switches on what the agent needs from each tab and frame, before its page runs. */
record TabSetup(List<PageListener> listeners, @Nullable String locale, ConnectFailures failures) {
    TabSetup with(PageListener first) {
        return new TabSetup(Stream.concat(Stream.of(first), listeners.stream()).toList(), locale, failures);
    }

    void fit(Tab tab, String rootFrameId, CdpSession session) {
        tab.frames().follow(rootFrameId, session);
        tab.traffic().follow(session);
        listeners.forEach(listener -> listener.sessionAttached(tab, session));
        session.tell("Page.enable");
        session.tell("Page.setLifecycleEventsEnabled", "enabled", true);
        session.tell("Runtime.enable");
        followRequestsAndChildren(tab, session);
        if (locale != null) {
            // --lang reaches Intl only where Chromium's translations are installed.
            session.tell("Emulation.setLocaleOverride", "locale", locale);
        }
        keepAwake(session);
        session.tell("Runtime.runIfWaitingForDebugger");
    }

    private void followRequestsAndChildren(Tab tab, CdpSession session) {
        session.on("Target.attachedToTarget", event -> {
            JsonNode target = event.path("targetInfo");
            CdpSession child = session.child(event);
            switch (target.path("type").asText()) {
                case "iframe" -> fit(tab, target.path("targetId").asText(), child);
                case "worker" -> fitWorker(tab, child);
                default -> child.tell("Runtime.runIfWaitingForDebugger");
            }
        });
        // The agent never reads bodies, so the browser need keep none for it.
        session.tell("Network.enable", "maxTotalBufferSize", 0, "maxResourceBufferSize", 0, "maxPostDataSize", 1);
        session.tell("Target.setAutoAttach", "autoAttach", true, "waitForDebuggerOnStart", true, "flatten", true);
    }

    private void fitWorker(Tab tab, CdpSession session) {
        listeners.forEach(listener -> listener.workerAttached(tab, session));
        followRequestsAndChildren(tab, session);
        session.tell("Runtime.runIfWaitingForDebugger");
    }

    /** Without focus, a background tab gets no animation frames and takes seconds over a mouse move. */
    private static void keepAwake(CdpSession session) {
        session.tell("Emulation.setFocusEmulationEnabled", "enabled", true);
    }

    /** Another client that leaves takes focus emulation with it, and ours must be off before it can go on again. */
    static void wakeAgain(CdpSession session) {
        session.tell("Emulation.setFocusEmulationEnabled", "enabled", false);
        keepAwake(session);
    }
}
