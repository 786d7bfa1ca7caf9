package dev.porthole.agent.api.operations;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.human.handoff.Handoffs;
import dev.porthole.agent.logins.signin.SignIn;
import dev.porthole.agent.logins.signin.SignIns;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SiteCredential;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Signing in with a stored credential. No other operation types one. */
public record SignInApi(SignIns signIns, Handoffs handoffs) {
    record BrowserCredentialInfo(
            String name,
            @Doc("Where it may be used.") List<String> origins,
            @Nullable String username,

            @Doc("Which of password, totp and passkey it has.")
            List<String> has) {}

    record BrowserCredentialListResponse(List<BrowserCredentialInfo> credentials) {}

    record BrowserSignInRequest(
            @Doc("Its name. Default: the only one for this origin.") @Nullable
            String credential,

            @Doc("A page with the form, or that leads to it. Default: the tab's.") @Nullable
            String url,

            @Doc("Text that shows only when signed in.") @Range(min = 1, max = 1_000) @Nullable
            String signedInText,

            @Doc(value = "An element that shows only when signed in.", obvious = true)
            @Range(min = 1, max = 1_000)
            @Nullable
            String signedInSelector) {}

    record BrowserSignInResponse(
            SignIn.Outcome outcome,
            @Doc("Where the sign-in ended.") String url,

            @Doc("The site's own message, or what the judgement rests on.")
            String detail) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/credentials", Operation.Nothing.class, BrowserCredentialListResponse.class)
                        .named("getBrowserCredentials", "List the stored credentials, without their secrets.")
                        .alsoFor(Scope.AGENT)
                        .evenDuringHandoff()
                        .onAgent((_, _) -> new BrowserCredentialListResponse(signIns.credentials().refresh().stream()
                                .map(SignInApi::describe)
                                .toList())),
                Operation.post("/sign-in", BrowserSignInRequest.class, BrowserSignInResponse.class)
                        .named(
                                "browserSignIn",
                                "Sign in with a stored credential, which you never see. On needs-person, ask a person.")
                        .asTool("browser_sign_in")
                        .alsoFor(Scope.AGENT)
                        .onLane(this::signIn));
    }

    private BrowserSignInResponse signIn(Call call, BrowserSignInRequest request) {
        Tab tab = call.tab();
        SignIn wanted = new SignIn(request.credential, request.url, request.signedInText, request.signedInSelector);
        SignIn.Result result = handoffs.whileSigningIn(
                requireNonNull(tab.lane()),
                call.laneUse(),
                () -> signIns.run(call.tabs(), tab, wanted, call.deadlineOr(SignIns.DEFAULT_MILLIS)));
        return new BrowserSignInResponse(result.outcome(), result.url(), result.detail());
    }

    private static BrowserCredentialInfo describe(SiteCredential credential) {
        return new BrowserCredentialInfo(
                credential.name(),
                credential.origins().all(),
                credential.username(),
                Stream.of(
                                credential.password() == null ? null : "password",
                                credential.totp() == null ? null : "totp",
                                credential.passkey() == null ? null : "passkey")
                        .filter(Objects::nonNull)
                        .toList());
    }
}
