package dev.porthole.agent.logins.signin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.logins.signin.SignIn.Outcome;
import dev.porthole.agent.logins.signin.SignInScript.SignInSoFar;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.protocol.SignInTurn;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a site has made of the step that was last sent: whether it let the account in, and what it said. */
final class SignInJudge {
    private static final int MAX_MESSAGE_CHARS = 300;

    /** The page as it was when a step was sent. */
    private record Before(SignInPage shown, int commits, long traffic) {}

    private final SignInTabs tabs;
    private final Attempt attempt;
    private final SignIn request;
    private final String url;
    private final Mask mask;
    private @Nullable Before before;

    /** Whether the site sent the tab away from the page that was asked for, to sign in. */
    private boolean turnedAway;

    SignInJudge(SignInTabs tabs, Attempt attempt, SignIn request, String url, Mask mask) {
        this.tabs = tabs;
        this.attempt = attempt;
        this.request = request;
        this.url = url;
        this.mask = mask;
    }

    void noteFirstPage() {
        turnedAway = !isAtAskedPage(tabs.main().url());
    }

    void noteSending(SignInPage shown) {
        before = new Before(shown, shown.tab().state().now().commits(), tabs.traffic());
    }

    boolean isAtAskedPage(String reached) {
        return WebUrl.parse(reached).equals(WebUrl.parse(url));
    }

    boolean isAnswered(SignInPage shown) {
        return shown.tab().state().now().commits() != requireNonNull(before).commits
                || !newErrors(shown).isEmpty();
    }

    boolean wasNotSent(SignInPage shown) {
        return tabs.traffic() == requireNonNull(before).traffic
                && newErrors(shown).isEmpty();
    }

    /** The form has gone, which an approval on a phone or a refusal in plain words would look like too. */
    Optional<SignIn.Result> formHasGone(SignInPage shown, SignInSoFar soFar) {
        int status = requireNonNullElse(shown.tab().state().now().status(), 200);
        if (status >= 400 && status != 404) {
            attempt.judged(SignInTurn.Result.REJECTED);
            return end(shown, Outcome.REJECTED, "The site answered HTTP " + status + "." + said(shown));
        }
        boolean furtherStep = before != null
                && !before.shown.top().pending().containsAll(shown.top().pending());
        if (furtherStep && shown.errors().isEmpty()) {
            attempt.judged(SignInTurn.Result.UNTRIED);
        }
        if (furtherStep || !shown.tab().equals(tabs.main())) {
            return needsPerson(shown, "The site wants another step, such as an approval." + said(shown));
        }
        SignInPage afresh = tabs.probe(
                url,
                soFar,
                it -> it.proven() && !it.hasForm()
                        ? 0
                        : it.hasForm() ? SignInWalk.EMPTY_MILLIS / 2 : SignInWalk.EMPTY_MILLIS);
        if (request.hasProof()) {
            return afresh.proven() && !afresh.hasForm()
                    ? signedIn("Loaded afresh, the page has " + request.proof() + ".")
                    : needsPerson(
                            shown,
                            "The form has gone, but the page does not show " + request.proof() + "." + said(shown));
        }
        return evidence(shown, afresh)
                .flatMap(it -> signedIn("This rests on " + it + "."))
                .or(() -> needsPerson(
                        shown,
                        "The form has gone, but nothing shows a login. If it is signed in, give signedInText."
                                + said(shown)));
    }

    /** What shows a login to a caller who has named no proof. That no form is found shows nothing. */
    private Optional<String> evidence(SignInPage shown, SignInPage afresh) {
        PageState.Moment page = afresh.tab().state().now();
        if (shown.isPending() || shown.top().passedOver() != null || requireNonNullElse(page.status(), 500) >= 400) {
            return Optional.empty();
        }
        if (!afresh.hasForm() && turnedAway && isAtAskedPage(page.url())) {
            return Optional.of("the page that led to the sign-in now opening");
        }
        if (!afresh.hasForm() && attempt.acceptedByHttp().orElse(false)) {
            return Optional.of("the site having taken the password by HTTP authentication");
        }
        return Optional.of("the form having gone, and the page offering to sign out")
                .filter(_ -> shown.top().offersSignOut());
    }

    private List<String> newErrors(SignInPage shown) {
        boolean samePage =
                before != null && before.commits == shown.tab().state().now().commits();
        return Stream.concat(
                        tabs.alerts().stream(),
                        shown.errors().stream()
                                .filter(it -> !samePage
                                        || !requireNonNull(before)
                                                .shown
                                                .errors()
                                                .contains(it)))
                .toList();
    }

    /** The site's own message: its errors, or else the lines that are new. */
    String said(SignInPage shown) {
        List<String> lines = newErrors(shown);
        if (lines.isEmpty() && before != null) {
            lines = shown.lines().stream()
                    .filter(it -> !requireNonNull(before).shown.lines().contains(it))
                    .toList();
        }
        return lines.isEmpty()
                ? ""
                : " It says: " + LongText.shortened(mask.apply(String.join(" ", lines)), MAX_MESSAGE_CHARS);
    }

    Optional<SignIn.Result> signedIn(String why) {
        attempt.judged(SignInTurn.Result.ACCEPTED);
        return Optional.of(new SignIn.Result(Outcome.SIGNED_IN, tabs.main().url(), why));
    }

    static Optional<SignIn.Result> needsPerson(SignInPage shown, String why) {
        return end(shown, Outcome.NEEDS_PERSON, why);
    }

    static Optional<SignIn.Result> end(SignInPage shown, Outcome outcome, String detail) {
        return Optional.of(new SignIn.Result(outcome, shown.tab().url(), detail));
    }
}
