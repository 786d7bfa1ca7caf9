package dev.porthole.agent.cli;

import dev.porthole.agent.api.http.Sockets;
import dev.porthole.agent.chromium.Browsers;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.view.Screencasts;
import dev.porthole.agent.page.tabs.Pages;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.security.egress.ConnectFailure;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.protocol.BrowserState;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;

/** The agent's metrics. All series exist from the start, so that rates miss nothing. */
final class Meters {
    private Meters() {}

    static void ofBrowser(MeterRegistry meters, Supervisor supervisor, Browsers browsers, Pages pages) {
        Gauge.builder("porthole.agent.browser.up", () -> browsers.status(null).state() == BrowserState.ACTIVE ? 1 : 0)
                .register(meters);
        FunctionCounter.builder("porthole.agent.browser.restarts", supervisor, Supervisor::restarts)
                .register(meters);
        Gauge.builder(
                        "porthole.agent.tabs",
                        () -> pages.active().stream()
                                .mapToInt(tabs -> tabs.all().size())
                                .sum())
                .register(meters);
    }

    static void ofClients(MeterRegistry meters, Sockets sockets, Screencasts screencasts) {
        Gauge.builder("porthole.agent.sockets", sockets::count).register(meters);
        Gauge.builder("porthole.agent.screencasts", screencasts::running).register(meters);
        FunctionCounter.builder("porthole.agent.screencast.frames", screencasts, Screencasts::captured)
                .register(meters);
    }

    static void ofRefusals(MeterRegistry meters, ConnectFailures failures, Access access) {
        for (ConnectFailure.Rule rule : ConnectFailure.Rule.values()) {
            FunctionCounter.builder("porthole.agent.egress.denied", failures, it -> it.denials(rule))
                    .tag("rule", rule.label())
                    .register(meters);
        }
        FunctionCounter.builder("porthole.agent.unauthorized", access, Access::refusals)
                .register(meters);
    }

    static void ofHandoffs(MeterRegistry meters, Handoffs handoffs) {
        Gauge.builder(
                        "porthole.agent.handoffs.pending",
                        () -> handoffs.pending().size())
                .register(meters);
        for (Handoff.State outcome : Handoff.State.values()) {
            if (outcome != Handoff.State.PENDING) {
                FunctionCounter.builder("porthole.agent.handoffs", handoffs, it -> it.ended(outcome))
                        .tag("outcome", Json.nameOf(outcome))
                        .register(meters);
            }
        }
    }
}
