package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.human.handoff.SecretWatch;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.security.Access;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Grant;
import dev.porthole.protocol.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asking for a person, waiting for them, and their answer. */
public record HandoffsApi(Handoffs handoffs, SecretWatch secrets, Access access) {
    private static final int DEFAULT_TTL_SECONDS = 600;

    record BrowserHandoffRequest(
            @Doc("What the person should do, such as 'Sign in to example.com'. They see it above the page.")
            @Range(min = 1, max = 2_000)
            String instruction,

            @Doc("How long the person has. Default: 600.") @Range(min = 1, max = 86_400) @Nullable
            Integer ttlSeconds) {
        BrowserHandoffRequest {
            if (instruction.isBlank()) {
                throw ProblemKind.INVALID_REQUEST.because("Field 'instruction' must say what the person should do.");
            }
        }
    }

    record BrowserHandoffQuery(
            @Doc("The hand-off's id.") String id,

            @Doc("Milliseconds to wait for its end. Default: 0.")
            @Range(max = 86_400_000)
            @JsonProperty("wait")
            @Nullable
            Integer waitMillis) {}

    record BrowserCancelHandoffRequest(
            @Doc("The hand-off's id.") String id) {}

    record BrowserExtendHandoffRequest(
            @Doc("The hand-off's id.") String id) {}

    record BrowserFinishHandoffRequest(
            @Doc("The hand-off's id.") String id,

            @Doc("True when the person will not or cannot do it.") @Nullable
            Boolean declined,

            @Doc("A message for the asker.") @Range(max = 2_000) @Nullable
            String note) {}

    record BrowserHandoffInfo(
            String id,
            Handoff.State state,
            String lane,
            String instruction,
            Instant createdAt,
            Instant expiresAt,
            @Doc("What the person wrote.") @Nullable String note,

            @Doc(
                    "The lane's live view, while the hand-off is pending. Only for scope full, and never over MCP, does it carry a token, which"
                            + " dies with the hand-off.")
            @Nullable
            String viewUrl) {}

    record BrowserHandoffListResponse(@Doc("Oldest first.") List<BrowserHandoffInfo> handoffs) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.post("/handoffs", BrowserHandoffRequest.class, BrowserHandoffInfo.class)
                        .named(
                                "createBrowserHandoff",
                                "Give the lane to a person. Until the hand-off ends, agent tokens get 423 there.")
                        .creating()
                        .alsoFor(Scope.AGENT)
                        .evenDuringHandoff()
                        .onLane(this::begin),
                Operation.get("/handoffs", Operation.Nothing.class, BrowserHandoffListResponse.class)
                        .named("getBrowserHandoffs", "List the pending hand-offs, and the latest that have ended.")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .evenDuringHandoff()
                        .onLane((call, nothing) -> new BrowserHandoffListResponse(handoffs.all().stream()
                                .filter(handoff -> call.concerns(handoff.lane()))
                                .map(handoff -> describe(call, handoff))
                                .toList())),
                Operation.get("/handoffs/{id}", BrowserHandoffQuery.class, BrowserHandoffInfo.class)
                        .named("getBrowserHandoff", "Read a hand-off's state, or wait for its end.")
                        .alsoFor(Scope.AGENT, Scope.CONTROL)
                        .evenDuringHandoff()
                        .onLane((call, query) -> describe(
                                call,
                                Cancellation.endingWithCaller(() -> handoffs.await(
                                        find(call, query.id),
                                        Deadline.inMillis(requireNonNullElse(query.waitMillis, 0)))))),
                Operation.delete("/handoffs/{id}", BrowserCancelHandoffRequest.class, Operation.Ok.class)
                        .named(
                                "cancelBrowserHandoff",
                                "Take the lane back. A hand-off that has ended stays as it ended.")
                        .alsoFor(Scope.AGENT)
                        .evenDuringHandoff()
                        .onLane((call, request) -> {
                            handoffs.end(find(call, request.id), Handoff.State.CANCELLED, null);
                            return Operation.Ok.OK;
                        }),
                Operation.post("/handoffs/{id}/extend", BrowserExtendHandoffRequest.class, BrowserHandoffInfo.class)
                        .named(
                                "extendBrowserHandoff",
                                "Give the person 10 more minutes, up to an hour in all. A hand-off that has ended stays as it ended.")
                        .alsoFor(Scope.CONTROL)
                        .onLane((call, request) -> describe(call, handoffs.extend(find(call, request.id)))),
                Operation.post("/handoffs/{id}/finish", BrowserFinishHandoffRequest.class, BrowserHandoffInfo.class)
                        .named(
                                "finishBrowserHandoff",
                                "Give the lane back, as the person. A hand-off that has ended stays as it ended.")
                        .alsoFor(Scope.CONTROL)
                        .onLane((call, request) -> describe(
                                call,
                                handoffs.end(
                                        find(call, request.id),
                                        Boolean.TRUE.equals(request.declined)
                                                ? Handoff.State.DECLINED
                                                : Handoff.State.DONE,
                                        request.note))));
    }

    private BrowserHandoffInfo begin(Call call, BrowserHandoffRequest request) {
        Tab tab = call.tab();
        String lane = requireNonNull(tab.lane());
        // Not in the request's own use of the lane, which the new hand-off would cut short.
        handoffs.laneUse(call.caller().isModel()).enter(lane);
        Handoff handoff = secrets.handOver(
                call.tabs(),
                lane,
                request.instruction,
                Duration.ofSeconds(requireNonNullElse(request.ttlSeconds, DEFAULT_TTL_SECONDS)));
        call.tabs().activate(tab);
        return describe(call, handoff);
    }

    private Handoff find(Call call, String id) {
        return handoffs.find(id)
                .filter(handoff -> call.concerns(handoff.lane()))
                .orElseThrow(() -> ProblemKind.NOT_FOUND.because(
                        "There is no hand-off with id '" + id + "'. GET /handoffs lists them."));
    }

    private BrowserHandoffInfo describe(Call call, Handoff handoff) {
        return new BrowserHandoffInfo(
                handoff.id(),
                handoff.state(),
                handoff.lane(),
                handoff.instruction(),
                handoff.createdAt(),
                handoff.expiresAt(),
                handoff.note(),
                handoff.isPending() ? viewUrl(call, handoff) : null);
    }

    /** The asker is often inside the cluster, and the person outside it. */
    private String viewUrl(Call call, Handoff handoff) {
        String view = access.publicUrl().orElse(call.caller().baseUrl()) + "/view#";
        String lane = "lane=" + handoff.lane();
        if (call.scope() != Scope.FULL || call.caller().isModel()) {
            return access.takeoverUrl().map(url -> url + "?").orElse(view) + lane;
        }
        Instant linkEnd = access.endOf(call.caller().grant())
                .filter(handoff.latestEnd()::isAfter)
                .orElse(handoff.latestEnd());
        return view + "token="
                + access.mint(Grant.of(Scope.CONTROL, handoff.lane(), linkEnd, handoff.id()), call.caller()) + "&"
                + lane;
    }
}
