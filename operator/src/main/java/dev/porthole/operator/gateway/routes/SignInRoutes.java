package dev.porthole.operator.gateway.routes;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.Audit;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.Callers;
import dev.porthole.operator.gateway.callers.Outcome;
import dev.porthole.operator.gateway.callers.RefusalLimit;
import dev.porthole.operator.gateway.http.ApiOrigin;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.oidc.SignInCookies;
import dev.porthole.operator.gateway.oidc.SingleSignOn;
import dev.porthole.operator.gateway.tokens.TokenClient;
import dev.porthole.operator.kube.Excerpt;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /auth}, by which a person signs in. All that they remember is in the person's cookies. */
public final class SignInRoutes {
    private static final Duration ATTEMPT = Duration.ofMinutes(15);

    /** With the state after it, so that several tabs can sign in at once. */
    private static final String ATTEMPT_COOKIE = Callers.COOKIE + "-attempt-";

    private static final int MAX_ATTEMPTS = 4;

    /** Tells the page why the sign-in failed. In its URL, anybody could put words on our page. */
    private static final String FAILURE_COOKIE = Callers.COOKIE + "-failure";

    private static final Pattern NEXT = Pattern.compile(Overview.PAGE.pattern() + "(\\?lane=[\\w.:@%-]{1,192})?");

    private record Kept(SingleSignOn.Attempt attempt, String next) {}

    record Status(
            boolean singleSignOn,
            @Nullable String user,
            @Nullable String failure) {}

    private final Callers callers;
    private final TokenClient operator;
    private final RefusalLimit refusals = new RefusalLimit();

    public SignInRoutes(Callers callers, TokenClient operator) {
        this.callers = callers;
        this.operator = operator;
    }

    /** False when the request is for another route. */
    public boolean serve(Exchange exchange) {
        switch (exchange.method() + " " + exchange.path()) {
            case "GET /auth/status" -> status(exchange);
            case "GET /auth/sign-in" -> begin(exchange);
            case "GET " + ApiOrigin.CALLBACK -> finish(exchange);
            case "POST /auth/sign-out" -> {
                callers.options().api().refuseOthers(exchange);
                forget(exchange, Callers.COOKIE);
                exchange.answer(204);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void status(Exchange exchange) {
        callers.options().api().refuseOthers(exchange);
        Optional<Outcome<Caller>> person =
                exchange.cookie(Callers.COOKIE).map(_ -> Outcome.of(() -> callers.programOrPerson(exchange)));
        Optional<String> failure = read(exchange, FAILURE_COOKIE, String.class);
        failure.ifPresent(_ -> forget(exchange, FAILURE_COOKIE));
        exchange.answer(
                200,
                new Status(
                        callers.options().issuer() != null,
                        person.map(Outcome::value).map(Caller::name).orElse(null),
                        failure.or(() -> person.map(Outcome::problem).map(Problem::detail))
                                .orElse(null)));
    }

    private void begin(Exchange exchange) {
        String next = Optional.ofNullable(exchange.query().getValue("next"))
                .filter(NEXT.asMatchPredicate())
                .orElse("/");
        redirect(exchange, next, () -> {
            SingleSignOn.Begun begun = operator.beginSignIn();
            // Browsers send the oldest first. Too many would make every request's headers too large.
            List<String> earlier = Request.getCookies(exchange.request()).stream()
                    .map(HttpCookie::getName)
                    .filter(name -> name.matches(ATTEMPT_COOKIE + "[\\w-]+"))
                    .toList();
            earlier.reversed().stream().skip(MAX_ATTEMPTS - 1L).forEach(name -> forget(exchange, name));
            keep(exchange, ATTEMPT_COOKIE + begun.state(), encoded(new Kept(begun.attempt(), next)), ATTEMPT);
            return begun.url();
        });
    }

    private void finish(Exchange exchange) {
        Fields query = exchange.query();
        String name = ATTEMPT_COOKIE + query.getValue("state");
        Optional<Kept> kept = read(exchange, name, Kept.class)
                .filter(it -> it.attempt != null
                        && it.next != null
                        && NEXT.matcher(it.next).matches());
        String next = kept.map(Kept::next).orElse("/");
        redirect(exchange, next, () -> {
            Kept attempt = kept.orElseThrow(() -> ProblemKind.UNAUTHORIZED.because(
                    "This sign-in took too long, or began in another browser. Open your link again."));
            forget(exchange, name);
            String code = query.getValue("code");
            if (code == null) {
                throw ProblemKind.UNAUTHORIZED.because("The identity provider did not sign you in: "
                        + requireNonNullElse(
                                query.getValue("error_description"), String.valueOf(query.getValue("error"))));
            }
            SingleSignOn.SignedIn person = refusals.ask(
                            new Object(),
                            exchange.source(),
                            () -> Outcome.of(
                                    () -> operator.finishSignIn(new SingleSignOn.Returned(code, attempt.attempt))),
                            Outcome::succeeded)
                    .orThrow();
            Audit.log("sign-in", line -> line.with("user", person.user()).with("from", exchange.source()));
            keep(exchange, Callers.COOKIE, person.cookie(), SignInCookies.LIFE);
            return next;
        });
    }

    /** A person is on their way, so a failure goes to the page that they wanted, which shows it. */
    private void redirect(Exchange exchange, String onFailure, Supplier<String> location) {
        if (callers.options().issuer() == null) {
            throw ProblemKind.NOT_FOUND.because(
                    "People do not sign in here: the chart's gateway.oidc.issuer is not set.");
        }
        Outcome<String> outcome = Outcome.of(location);
        Optional.ofNullable(outcome.problem())
                .ifPresent(problem -> keep(
                        exchange, FAILURE_COOKIE, encoded(Excerpt.of(problem.detail(), 500)), Duration.ofMinutes(1)));
        exchange.response().getHeaders().put(HttpHeader.LOCATION, requireNonNullElse(outcome.value(), onFailure));
        exchange.answer(303);
    }

    private static <T> Optional<T> read(Exchange exchange, String name, Class<T> type) {
        try {
            Optional<String> value = exchange.cookie(name);
            return value.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Wire.read(Base64.getUrlDecoder().decode(value.get()), type));
        } catch (IOException | IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private static String encoded(Object value) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Wire.write(value));
    }

    private static void forget(Exchange exchange, String name) {
        keep(exchange, name, "", Duration.ZERO);
    }

    /** Lax, so that a link from a chat opens signed in. */
    private static void keep(Exchange exchange, String name, String value, Duration life) {
        Response.addCookie(
                exchange.response(),
                HttpCookie.build(name, value)
                        .path("/")
                        .secure(true)
                        .httpOnly(true)
                        .sameSite(HttpCookie.SameSite.LAX)
                        .maxAge(life.toSeconds())
                        .build());
    }
}
