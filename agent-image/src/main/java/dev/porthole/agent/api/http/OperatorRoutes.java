package dev.porthole.agent.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.api.Binary;
import dev.porthole.agent.logins.Logins;
import dev.porthole.agent.logins.OperatorCopies;
import dev.porthole.agent.pod.Assignments;
import dev.porthole.agent.pod.Outbox;
import dev.porthole.agent.pod.StateReporter;
import dev.porthole.agent.security.Caller;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.AgentState;
import dev.porthole.protocol.Archiving;
import dev.porthole.protocol.Ending;
import dev.porthole.protocol.HandoffNotice;
import dev.porthole.protocol.LoginsPart;
import dev.porthole.protocol.LoginsRequest;
import dev.porthole.protocol.LoginsSection;
import dev.porthole.protocol.PodContract;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.Wire;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Set;
import java.util.function.Function;

/** The routes that only the operator uses. */
public record OperatorRoutes(
        Assignments assignments, StateReporter reports, Logins logins, Sockets sockets, CallerResolver callers)
        implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        routes.put(PodContract.ASSIGNMENT_PATH, context -> {
            assignments.accept(Server.body(context), context.header(PodContract.SIGNATURE_HEADER));
            sockets.admitAgain();
            assignments.awaitAcknowledgement();
            context.contentType("application/json").result(Wire.write(reports.now()));
        });
        routes.get(PodContract.STATE_PATH, context -> {
            callers.of(context).require(Set.of(Scope.FULL), "the agent's state");
            context.contentType("application/json").result(Wire.write(reports.after(context.queryParam("seen"))));
        });
        routes.get(PodContract.SPARE_PATH, context -> {
            assignments.requireSpare(context.queryParam("pod"));
            AgentState state = reports.after(context.queryParam("seen"));
            // An assignment may have come during the wait, and a session's state is not for everyone.
            assignments.requireSpare(context.queryParam("pod"));
            context.contentType("application/json").result(Wire.write(state));
        });
        routes.post(PodContract.LOGINS_PATH, this::giveLogins);
        routes.put(PodContract.LOGINS_PART_PATH, context -> {
            LoginsPart part = assignments.verified(
                    Server.body(context),
                    context.header(PodContract.SIGNATURE_HEADER),
                    LoginsPart.class,
                    LoginsPart::podUid);
            // The operator sends them again when it missed the answer to its assignment.
            if (!assignments.assigned()) {
                logins.copies().receive(part);
            }
            context.status(204);
        });
        routes.post(PodContract.TURN_PATH, context -> {
            reports.turns().answered(signed(context, SignInTurn.Answer.class, SignInTurn.Answer::podUid));
            context.status(204);
        });
        routes.post(PodContract.TOLD_PATH, context -> {
            reports.notices().told(signed(context, HandoffNotice.Told.class, HandoffNotice.Told::podUid));
            context.status(204);
        });
        addArchiving(routes, reports.outbox());
        routes.post(PodContract.ENDING_PATH, context -> {
            Ending.Reason reason = signed(context, Ending.class, Ending::podUid).reason();
            if (reason == null) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'reason' is required.");
            }
            sockets.closeAll(reason.words());
            context.status(204);
        });
    }

    private void addArchiving(RoutesConfig routes, Outbox outbox) {
        routes.post(
                PodContract.ARCHIVE_PATH,
                context -> Server.json(
                        context, outbox.next(signed(context, Archiving.Receipt.class, Archiving.Receipt::podUid))));
        routes.post(
                PodContract.EARLIER_PATH,
                context -> Server.json(
                        context, outbox.earlier(signed(context, Archiving.Earlier.class, Archiving.Earlier::podUid))));
        routes.get(
                PodContract.ITEM_PATH,
                context -> outbox.give(itemPath(context), bytes -> {
                    try {
                        OperationRoutes.send(new Binary(Binary.OPAQUE, bytes), context);
                    } catch (IOException operatorLeft) {
                        // It asks again.
                    }
                }));
        routes.put(PodContract.ITEM_PATH, context -> {
            outbox.take(itemPath(context), context.req().getInputStream());
            context.status(204);
        });
    }

    private String itemPath(Context context) {
        Caller caller = callers.of(context);
        caller.require(Set.of(Scope.FULL), "the operator's routes");
        caller.requireAllLanes("The archive has every lane's files");
        return String.valueOf(context.queryParam("path"));
    }

    private void giveLogins(Context context) {
        LoginsRequest request = signed(context, LoginsRequest.class, LoginsRequest::podUid);
        if (request.section() == null && !logins.makeCopy(request.fresh())) {
            throw ProblemKind.NOT_FOUND.because("No login state is saved.");
        }
        OperatorCopies.Part part = logins.copies()
                .part(requireNonNullElse(request.section(), LoginsSection.LOGINS), request.index())
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because("The copy has no such part."));
        part.sections().forEach((section, described) -> context.header(section.header(), described));
        context.contentType("application/gzip").result(part.bytes());
    }

    private <T> T signed(Context context, Class<T> type, Function<T, String> podOf) {
        callers.of(context).require(Set.of(Scope.FULL), "the operator's routes");
        return assignments.verified(Server.body(context), context.header(PodContract.SIGNATURE_HEADER), type, podOf);
    }
}
