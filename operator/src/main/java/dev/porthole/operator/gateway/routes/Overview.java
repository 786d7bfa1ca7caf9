package dev.porthole.operator.gateway.routes;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.SessionStatus.Phase;
import dev.porthole.operator.gateway.directory.SessionDirectory;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.tokens.CallerReviews;
import dev.porthole.operator.gateway.tokens.CallerReviews.Right;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** The page at {@code /}, and the route that it polls: the sessions that a caller may list, from watched state. */
public record Overview(GatewayOptions options, CallerReviews callers, SessionDirectory directory, LaneClient lanes) {
    /** Each row costs a request to its pod. */
    private static final int MAX_ROWS = 100;
    /** To RBAC, an empty namespace or name stands for them all. */
    private static final String ALL = "";

    private static final Set<Phase> AT_REST = Set.of(Phase.SUSPENDED, Phase.EXPIRED);

    /** @param lanes only for a caller who may connect, since titles and URLs are what the browser is doing */
    record Row(
            SessionSummary session,
            boolean mayConnect,
            boolean mayDelete,
            @Nullable List<LaneClient.Lane> lanes) {
        /** The browser knows before the session's status does. */
        boolean humanNeeded() {
            return lanes == null ? session.humanNeeded() : lanes.stream().anyMatch(LaneClient.Lane::humanNeeded);
        }
    }

    record Answer(String user, List<Row> rows, int total) {}

    /** False when the request is for another route. */
    public boolean serve(Exchange exchange) throws IOException {
        switch (exchange.method() + " " + exchange.path()) {
            case "GET /", "HEAD /" -> exchange.answerPage("overview", sessionOrigins());
            case "GET /v1/overview" ->
                exchange.answer(200, answer(callers.identify(exchange, false), exchange.query()));
            default -> {
                return false;
            }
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

    private Answer answer(CallerReviews.Caller caller, Fields query) {
        UserInfo user = caller.user();
        for (String name : query.getNames()) {
            if (!Set.of("namespace", "search").contains(name)) {
                throw ProblemKind.INVALID_REQUEST.because(
                        "Unknown field '" + name + "'. This route takes namespace and search.");
            }
        }
        String search = requireNonNullElse(query.getValue("search"), "");
        Predicate<String> listable = listable(user, query.getValue("namespace"));
        List<SessionSummary> sessions = directory
                .sessions
                .values()
                .filter(it -> listable.test(it.getMetadata().getNamespace()))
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
        return new Answer(user.getUsername(), rows, sessions.size());
    }

    private Predicate<String> listable(UserInfo user, @Nullable String only) {
        if (only != null) {
            if (!only.matches(SessionKey.NAME)) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'namespace' must be a namespace's name.");
            }
            callers.require(user, only, ALL, Right.LIST);
            return only::equals;
        }
        if (callers.may(user, new SessionKey(ALL, ALL), Right.LIST)) {
            return _ -> true;
        }
        Stream<String> inUse = directory
                .sessions
                .values()
                .map(it -> it.getMetadata().getNamespace())
                .distinct();
        Set<String> allowed = atOnce(
                        inUse,
                        it -> Optional.of(it).filter(_ -> callers.may(user, new SessionKey(it, ALL), Right.LIST)))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
        return allowed::contains;
    }

    private Row row(CallerReviews.Caller caller, SessionSummary session) {
        UserInfo user = caller.user();
        SessionKey key = new SessionKey(session.namespace(), session.name());
        boolean mayConnect = callers.mayUse(user, key, Right.GET) && callers.mayUse(user, key, Right.CONNECT);
        Optional<List<LaneClient.Lane>> shown =
                mayConnect ? directory.find(key).flatMap(it -> lanes.of(it, caller)) : Optional.empty();
        return new Row(session, mayConnect, callers.mayUse(user, key, Right.DELETE), shown.orElse(null));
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
