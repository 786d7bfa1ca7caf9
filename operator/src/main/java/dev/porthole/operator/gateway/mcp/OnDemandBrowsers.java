package dev.porthole.operator.gateway.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.SessionSpec;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerAudit;
import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.gateway.proxy.ReadyWaiter;
import dev.porthole.operator.gateway.sessions.SessionClient;
import dev.porthole.operator.gateway.sessions.SessionMaker;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds a caller's browser by its name, and makes it when there is none. */
public record OnDemandBrowsers(
        GatewayOptions options,
        SessionDirectory directory,
        SessionClient sessions,
        SessionMaker maker,
        ReadyWaiter waiter) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.:@-]{0,63}");

    /** @param parameters those of the URL */
    record Wanted(Caller caller, String namespace, Map<String, String> parameters) {
        Wanted {
            for (String name : List.of("browser", "lane")) {
                if (!NAME.matcher(parameters.getOrDefault(name, "default")).matches()) {
                    throw ProblemKind.INVALID_REQUEST.because("Parameter '" + name
                            + "' must be 1 to 64 letters, digits or . _ : @ -, and start with a letter or digit.");
                }
            }
        }

        String browser() {
            return parameters.getOrDefault("browser", "default");
        }

        SessionKey key() {
            return new SessionKey(namespace, Names.onDemand(caller.name(), browser()));
        }
    }

    /** It starts and wakes nothing. */
    Optional<SessionEntry> running(Wanted wanted) {
        return directory.find(wanted.key()).filter(entry -> entry.serving().isPresent());
    }

    /** Gives an entry that is {@link SessionEntry#serving()}. */
    SessionEntry open(Wanted wanted, Patience patience) throws InterruptedException {
        SessionKey key = wanted.key();
        while (patience.left().isPositive()) {
            Optional<SessionEntry> found = directory.await(
                    key,
                    patience.left(),
                    it -> it.filter(OnDemandBrowsers::isGoing).isEmpty());
            Optional<SessionEntry> open = found.isEmpty()
                    ? make(wanted, patience)
                    : isGoing(found.get()) ? Optional.empty() : join(wanted, found.get(), patience);
            if (open.isPresent()) {
                return open.get();
            }
        }
        throw ProblemKind.UNAVAILABLE.because("Session " + key + " is still being deleted. Call again.");
    }

    /** Empty when another call was first. */
    private Optional<SessionEntry> make(Wanted wanted, Patience patience) throws InterruptedException {
        SessionKey key = wanted.key();
        ObjectNode spec = SessionMaker.specOf(wanted.parameters)
                .put("idleTimeout", options.onDemand().idleTimeout().toSeconds() + "s")
                .put("ttl", options.withinMaxTtl(options.onDemand().ttl()).toSeconds() + "s");
        BrowserSession made;
        try {
            made = maker.make(
                    key,
                    spec,
                    Map.of(Labels.CREATED_BY, wanted.caller.name(), Labels.MCP_BROWSER, wanted.browser()),
                    patience);
        } catch (Problem problem) {
            if (problem.kind() != ProblemKind.ALREADY_ACTIVE) {
                throw problem;
            }
            directory.await(key, Duration.ofSeconds(1), Optional::isPresent);
            return Optional.empty();
        }
        CallerAudit.allowed("mcp", wanted.caller, key);
        try {
            return Optional.of(started(made, patience));
        } catch (Problem problem) {
            // One that is only slow stays for the next call. Any other would hold its name against a corrected URL.
            if (problem.kind() != ProblemKind.UNAVAILABLE) {
                sessions.withdraw(made);
                directory.await(key, Duration.ofSeconds(1), Optional::isEmpty);
            }
            throw problem;
        }
    }

    /** Empty when it has gone meanwhile. */
    private Optional<SessionEntry> join(Wanted wanted, SessionEntry entry, Patience patience)
            throws InterruptedException {
        requireAsWanted(wanted, entry.session().spec());
        try {
            return Optional.of(entry.serving().isPresent() ? entry : started(entry.session(), patience));
        } catch (Problem problem) {
            if (directory
                    .find(entry.key())
                    .filter(now -> now.uid().equals(entry.uid()) && !isGoing(now))
                    .isPresent()) {
                throw problem;
            }
            return Optional.empty();
        }
    }

    private SessionEntry started(BrowserSession session, Patience patience) throws InterruptedException {
        try {
            return waiter.serving(waiter.started(session, patience));
        } catch (Problem problem) {
            throw problem.kind() == ProblemKind.UNAVAILABLE
                    ? problem.and("The tool did not run. Call it again.")
                    : problem;
        }
    }

    private static boolean isGoing(SessionEntry entry) {
        return entry.expired() || entry.session().isMarkedForDeletion();
    }

    private static void requireAsWanted(Wanted wanted, SessionSpec spec) {
        Map<String, String> has = new TreeMap<>(Map.of(
                "pool",
                requireNonNullElse(spec.pool(), ""),
                "context",
                spec.context() == null ? "" : spec.context().name(),
                "credential",
                String.join(",", requireNonNullElse(spec.credentials(), List.of()))));
        List<String> otherwise = has.entrySet().stream()
                .filter(it -> !it.getValue().equals(wanted.parameters.getOrDefault(it.getKey(), "")))
                .map(it -> it.getValue().isEmpty() ? "no " + it.getKey() : it.getKey() + " '" + it.getValue() + "'")
                .toList();
        if (!otherwise.isEmpty()) {
            throw ProblemKind.ALREADY_ACTIVE.because(
                    "Your browser '%s' (session %s) has %s. Ask for it with the same, or put another name in the URL's parameter 'browser'."
                            .formatted(wanted.browser(), wanted.key(), String.join(" and ", otherwise)));
        }
    }
}
