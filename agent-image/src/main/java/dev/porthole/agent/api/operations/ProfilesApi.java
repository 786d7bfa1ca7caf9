package dev.porthole.agent.api.operations;

import dev.porthole.agent.api.Operation;
import dev.porthole.agent.chromium.extension.ChromeProfiles;
import dev.porthole.agent.logins.LoginLoan;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The profiles of a person's own Chrome.
 *
 * @param profiles null for an agent that has a browser of its own
 */
public record ProfilesApi(@Nullable ChromeProfiles profiles, LoginLoan loan) {
    private static final long LOAN_MILLIS = 150_000;

    record BrowserProfileListResponse(List<ChromeProfiles.Info> profiles) {}

    record BrowserProfileRequest(
            @Doc("The profile's name or e-mail address.") String name) {}

    record BrowserLendRequest(
            @Doc("Hosts, such as app.example.com. A host does not stand for its subdomains.") @Range(min = 1, max = 20)
            List<String> sites,

            @Doc("Where the logins will go, in words that the person is shown.") @Range(min = 1, max = 400)
            String destination) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/profiles", Operation.Nothing.class, BrowserProfileListResponse.class)
                        .named(
                                "getBrowserProfiles",
                                "List the Chrome profiles that are paired with serve --extension. Any request chooses one with ?profile=.")
                        .passive()
                        .evenDuringHandoff()
                        .alsoFor(Scope.AGENT)
                        .onAgent((_, _) ->
                                new BrowserProfileListResponse(profiles == null ? List.of() : profiles.list())),
                Operation.delete("/profiles/{name}", BrowserProfileRequest.class, Operation.Ok.class)
                        .named("unpairBrowserProfile", "End a Chrome profile's pairing. Its tabs stay open.")
                        .onAgent((_, request) -> {
                            paired().unpair(request.name);
                            return Operation.Ok.OK;
                        }),
                Operation.post("/profiles/logins", BrowserLendRequest.class, LoginLoan.Lent.class)
                        .named(
                                "borrowBrowserLogins",
                                "Ask the person for some sites' cookies and storage from their own Chrome. They have two minutes to agree.")
                        .onLane((call, request) -> {
                            paired();
                            return Cancellation.endingWithCaller(() -> loan.borrow(
                                    call.tabs(), request.sites, request.destination, call.deadlineOr(LOAN_MILLIS)));
                        }));
    }

    private ChromeProfiles paired() {
        if (profiles == null) {
            throw ProblemKind.NOT_FOUND.because(
                    "This agent has no Chrome profiles. They belong to an agent that was started with --extension.");
        }
        return profiles;
    }
}
