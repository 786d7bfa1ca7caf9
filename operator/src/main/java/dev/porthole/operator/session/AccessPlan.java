package dev.porthole.operator.session;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.kube.Verdict;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRoute;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What is still to do for a session's Secret, Service and route.
 *
 * @param obstacle empty once clients can rely on all three
 */
record AccessPlan(List<Change> changes, Optional<Verdict> obstacle) {

    /** @param hurried whether a client may be connecting to a warm pod just now */
    static AccessPlan of(SessionAccess access, Observed observed, Supplier<String> newToken, boolean hurried) {
        BrowserSession session = access.session();
        Optional<HasMetadata> foreign = Stream.of(
                        observed.secret(), observed.service(), observed.ingress(), observed.httpRoute())
                .<HasMetadata>flatMap(Optional::stream)
                .filter(it -> !SessionChildren.owned(session, it) && !SessionChildren.namedFor(session, it))
                .findFirst();
        if (foreign.isPresent()) {
            return new AccessPlan(List.of(), foreign.map(Verdict::nameTaken));
        }
        String token = observed.secret()
                .filter(it -> SessionChildren.owned(session, it))
                .filter(it -> Labels.annotation(it, Labels.ROTATE).equals(Labels.annotation(session, Labels.ROTATE)))
                .flatMap(SessionAccess::token)
                .orElseGet(newToken);
        Optional<Change> service = converge(session, observed.service(), Optional.of(access.service()));
        // A new Service stirs every proxy in the cluster, and a client of the gateway is waiting meanwhile.
        boolean serviceFollows =
                session.spec().pool() != null && access.routing().throughGateway();
        List<Change> following =
                service.filter(_ -> serviceFollows && !hurried).stream().toList();
        List<Change> changes = Stream.of(
                        converge(session, observed.secret(), Optional.of(access.secret(token))),
                        service.filter(_ -> !serviceFollows),
                        converge(session, observed.ingress(), access.ingress()),
                        converge(session, observed.httpRoute(), access.httpRoute()))
                .flatMap(Optional::stream)
                .toList();
        if (!changes.isEmpty()) {
            return new AccessPlan(
                    Stream.concat(changes.stream(), following.stream()).toList(),
                    Optional.of(new Verdict(
                            Reason.PUBLISHING, "The Secret, the Service and the route are being written.")));
        }
        return new AccessPlan(following, observed.httpRoute().flatMap(AccessPlan::unaccepted));
    }

    private static <T extends HasMetadata> Optional<Change> converge(
            BrowserSession session, Optional<T> found, Optional<T> wanted) {
        if (found.isEmpty()) {
            return wanted.map(Change::create);
        }
        T live = found.get();
        // A predecessor's object is never taken over: its token must not work for this session.
        if (wanted.isEmpty() || !SessionChildren.owned(session, live)) {
            return Optional.of(Change.delete(live));
        }
        T next = wanted.get();
        boolean edited = live instanceof Secret secret
                && !secret.getData()
                        .entrySet()
                        .containsAll(((Secret) next).getData().entrySet());
        if (Labels.sameBuild(live, next) && !edited) {
            return Optional.empty();
        }
        next.getMetadata().setResourceVersion(live.getMetadata().getResourceVersion());
        next.getMetadata().setFinalizers(live.getMetadata().getFinalizers());
        return Optional.of(Change.update(next));
    }

    private static Optional<Verdict> unaccepted(HTTPRoute route) {
        var answers = Stream.ofNullable(route.getStatus())
                .flatMap(status -> status.getParents().stream())
                .flatMap(parent -> parent.getConditions().stream())
                .filter(condition -> "Accepted".equals(condition.getType()))
                .toList();
        if (answers.stream().anyMatch(answer -> "True".equals(answer.getStatus()))) {
            return Optional.empty();
        }
        String cause = answers.isEmpty()
                ? "None has answered: check the chart's routing.httpRoute.parentRefs."
                : answers.getFirst().getReason() + ": " + answers.getFirst().getMessage();
        return Optional.of(new Verdict(
                Reason.ROUTE_NOT_ACCEPTED,
                "No Gateway accepts HTTPRoute " + route.getMetadata().getName() + ". " + cause));
    }
}
