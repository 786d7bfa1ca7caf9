package dev.porthole.agent.api.operations;

import dev.porthole.agent.api.Call;
import dev.porthole.agent.api.Operation;
import dev.porthole.agent.logins.cookies.BrowserCookie;
import dev.porthole.agent.logins.cookies.BrowserCookieInput;
import dev.porthole.agent.logins.cookies.Cookies;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cookies. They are the logins, so only scope {@code full} has them. */
public record CookiesApi() {
    record BrowserCookiesQuery(
            @Doc("Only the cookies that a request to this URL would carry.") @Nullable
            String url) {}

    record BrowserCookiesResponse(List<BrowserCookie> cookies) {}

    record BrowserSetCookiesRequest(@Range(max = 3_000) List<BrowserCookieInput> cookies) {}

    record BrowserDeleteCookiesQuery(
            @Doc("Only cookies with this name.") @Nullable String name,

            @Doc("Only cookies of exactly this domain, with or without a leading dot.") @Nullable
            String domain) {}

    public List<Operation<?, ?>> operations() {
        return List.of(
                Operation.get("/cookies", BrowserCookiesQuery.class, BrowserCookiesResponse.class)
                        .named("getBrowserCookies", "List the browser's cookies, which all lanes share.")
                        .onLane((call, query) ->
                                new BrowserCookiesResponse(cookies(call).list(query.url))),
                Operation.post("/cookies", BrowserSetCookiesRequest.class, Operation.Ok.class)
                        .named(
                                "setBrowserCookies",
                                "Set cookies. When the browser refuses some, the others are set, and the error names those.")
                        .onLane((call, request) -> {
                            cookies(call).set(request.cookies);
                            return Operation.Ok.OK;
                        }),
                Operation.delete("/cookies", BrowserDeleteCookiesQuery.class, Operation.Ok.class)
                        .named("deleteBrowserCookies", "Remove the cookies that match, or all of them.")
                        .onLane((call, query) -> {
                            cookies(call).delete(query.name, query.domain);
                            return Operation.Ok.OK;
                        }));
    }

    private static Cookies cookies(Call call) {
        return new Cookies(call.tabs().browser(), call.deadline());
    }
}
