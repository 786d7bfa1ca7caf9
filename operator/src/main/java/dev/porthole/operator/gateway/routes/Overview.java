package dev.porthole.operator.gateway.routes;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.SessionStatus.Phase;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.Callers;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import java.io.IOException;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** The page at {@code /} and at a hand-off's link, and the route that it polls: the sessions that a caller may list, from watched state. */
public record Overview(GatewayOptions options, Callers callers, SessionDirectory directory, LaneClient lanes) {
    static final Pattern PAGE = Pattern.compile("/(takeover/%1$s/%1$s)?".formatted(SessionKey.NAME));

    /** Each row costs a request to its pod. */
    private static final int MAX_ROWS = 100;
    /** To RBAC, an empty namespace stands for them all. */
    private static final String ALL = "";

    private static final Set<Phase> AT_REST = Set.of(Phase.SUSPENDED, Phase.EXPIRED);

    /** @param lanes only for a caller who may watch, since titles and URLs are what the browser is doing */
    record Row(
            SessionSummary session,
            boolean mayConnect,
            boolean mayWatch,
            boolean mayDelete,
            @Nullable List<LaneClient.Lane> lanes) {
        /** The browser knows before the session's status does. */
        boolean humanNeeded() {
            return lanes == null ? session.humanNeeded() : lanes.stream().anyMatch(LaneClient.Lane::humanNeeded);
        }
    }

    /** @param mayList false when the caller has no role in any namespace that has sessions */
    record Answer(String user, boolean mayList, List<Row> rows, int total) {}

    /** False when the request is for another route. */
    public boolean serve(Exchange exchange) throws IOException {
        if (exchange.method().matches("GET|HEAD")
                && PAGE.matcher(exchange.path()).matches()) {
            exchange.answerPage("overview", sessionOrigins());
        } else if (exchange.method().equals("GET") && exchange.path().equals("/v1/overview")) {
            exchange.answer(
                    200,
                    answer(callers.programOrPerson(exchange), exchange.queryOf("This route", "namespace", "search")));
        } else {
            return false;
        }
        return true;
    }

    /** The page shows the live view, which talks to the origin of sessions. */
    private List<String> sessionOrigins() {
        URI url = options.publicUrl();
        if (url == null) {
            return List.of();
        }
        String origin = url.getScheme() + "://" + url.getRawAuthority();
        return List.of(origin, origin.replaceFirst("^http", "ws"));
    }

    private Answer answer(Caller caller, Fields query) {
        String search = requireNonNullElse(query.getValue("search"), "");
        Optional<Predicate<String>> listable = listable(caller, query.getValue("namespace"));
        List<SessionSummary> sessions = directory
                .sessions
                .values()
                .filter(it -> listable.isPresent()
                        && listable.get().test(it.getMetadata().getNamespace()))
                .filter(it -> SessionKey.of(it).toString().contains(search))
                .map(it -> SessionSummary.of(it, null))
                .sorted(Comparator.comparing(SessionSummary::humanNeeded)
                        .thenComparing(it -> !AT_REST.contains(it.phase()))
                        .thenComparing(SessionSummary::createdAt)
                        .reversed()
                        .thenComparing(SessionSummary::namespace)
                        .thenComparing(SessionSummary::name))
                .toList();
        List<Row> rows = atOnce(sessions.stream().limit(MAX_ROWS), it -> row(caller, it))
                .sorted(Comparator.comparing(row -> !row.humanNeeded()))
                .toList();
        return new Answer(caller.name(), listable.isPresent(), rows, sessions.size());
    }

    /** The namespaces whose sessions the caller sees, if there are any. */
    private Optional<Predicate<String>> listable(Caller caller, @Nullable String only) {
        if (only != null) {
            if (!only.matches(SessionKey.NAME)) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'namespace' must be a namespace's name.");
            }
            if (!callers.allows(caller, SessionKey.all(only), Right.LIST)
                    && !callers.allows(caller, SessionKey.all(only), Right.TAKEOVER)) {
                throw Right.LIST.refusedTo(caller, only);
            }
            return Optional.of(only::equals);
        }
        if (mayList(caller, ALL)) {
            return Optional.of(_ -> true);
        }
        Stream<String> inUse = directory
                .sessions
                .values()
                .map(it -> it.getMetadata().getNamespace())
                .distinct();
        Set<String> allowed = atOnce(inUse, it -> Optional.of(it).filter(_ -> mayList(caller, it)))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        return allowed.isEmpty() ? Optional.empty() : Optional.of(allowed::contains);
    }

    /** Whoever may take over must be able to see who waits. */
    private boolean mayList(Caller caller, String namespace) {
        return Stream.of(Right.LIST, Right.TAKEOVER)
                .anyMatch(right -> callers.reviews().may(caller, SessionKey.all(namespace), right));
    }

    private Row row(Caller caller, SessionSummary session) {
        SessionKey key = new SessionKey(session.namespace(), session.name());
        Predicate<Right> may = right -> callers.reviews().mayUse(caller, key, right);
        boolean mayConnect = may.test(Right.GET) && may.test(Right.CONNECT);
        Optional<Right> watching = mayConnect
                ? Optional.of(Right.CONNECT)
                : Optional.of(Right.TAKEOVER).filter(may);
        Optional<List<LaneClient.Lane>> shown =
                watching.flatMap(right -> directory.find(key).flatMap(it -> lanes.of(it, caller, right)));
        return new Row(session, mayConnect, watching.isPresent(), may.test(Right.DELETE), shown.orElse(null));
    }

    private static <T, R> Stream<R> atOnce(Stream<T> items, Function<T, R> work) {
        List<CompletableFuture<R>> running = items.map(
                        item -> CompletableFuture.supplyAsync(() -> work.apply(item), Thread::startVirtualThread))
                .toList();
        try {
            return running.stream().map(CompletableFuture::join).toList().stream();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Problem problem ? problem : e;
        }
    }
}
