package dev.porthole.agent.logins.signin;

import static dev.porthole.agent.logins.signin.SignInJudge.end;
import static dev.porthole.agent.logins.signin.SignInJudge.needsPerson;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.logins.signin.SignIn.Outcome;
import dev.porthole.agent.logins.signin.SignInScript.SignInForm;
import dev.porthole.agent.logins.signin.SignInScript.SignInSight;
import dev.porthole.agent.logins.signin.SignInScript.SignInSoFar;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.PageChanged;
import dev.porthole.agent.page.tabs.PageState;
import dev.porthole.agent.security.egress.ConnectFailures;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.SignInRecord;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.SiteCredential;
import dev.porthole.protocol.Totp;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Walks the steps of one sign-in. It takes each of them once at most. */
final class SignInWalk {
    /** How long a page must have been quiet: with a new form, with nothing to see, and with the form that was just sent. */
    private static final long FORM_MILLIS = 200;

    static final long EMPTY_MILLIS = 2_000;
    private static final long UNCHANGED_MILLIS = 6_000;

    private static final int MAX_ENTRIES = 2;

    private enum Step {
        NAME,
        PASSWORD,
        CODE,
        PASSKEY
    }

    private final SignInTabs tabs;
    private final Attempt attempt;
    private final SiteCredential credential;
    private final SignIn request;
    private final String url;
    private final SignInJudge judge;
    private final Set<Step> sent = EnumSet.noneOf(Step.class);
    private final List<String> entered = new ArrayList<>();
    private int entries;

    private boolean sentWithNoCodeField;

    SignInWalk(SignInTabs tabs, Attempt attempt, SignIn request, String url, Mask mask) {
        this.tabs = tabs;
        this.attempt = attempt;
        this.credential = attempt.credential();
        this.request = request;
        this.url = url;
        this.judge = new SignInJudge(tabs, attempt, request, url, mask);
    }

    /** The secrets that have been put into fields. */
    List<String> entered() {
        return entered;
    }

    SignIn.Result run() {
        tabs.load(tabs.main(), url);
        while (true) {
            SignInPage shown = tabs.await(tabs::front, soFar(), this::quietMillis);
            if (sent.isEmpty() && entries == 0) {
                judge.noteFirstPage();
            }
            Optional<SignIn.Result> result = step(shown);
            if (result.isPresent()) {
                return result.get();
            }
        }
    }

    private SignInSoFar soFar() {
        boolean ledHere = !usedSecret()
                && (entries > 0 || !judge.isAtAskedPage(tabs.front().url()));
        return new SignInSoFar(
                credential.fields(),
                credential.username(),
                sent.contains(Step.NAME),
                sent.contains(Step.PASSWORD),
                ledHere);
    }

    private long quietMillis(SignInPage shown) {
        Optional<SignInForm> form = shown.withForm(credential.origins()).map(SignInSight::form);
        if (form.isEmpty() || (shown.proven() && sent.isEmpty())) {
            return shown.proven() ? 0 : EMPTY_MILLIS;
        }
        if (sent.isEmpty()
                || (!sent.contains(stepOf(form.get())) && !(sent.contains(Step.PASSKEY) && sent.size() == 1))) {
            return FORM_MILLIS;
        }
        return judge.isAnswered(shown) ? EMPTY_MILLIS / 2 : UNCHANGED_MILLIS;
    }

    /** Empty when the walk goes on. */
    private Optional<SignIn.Result> step(SignInPage shown) {
        attempt.requireNotStopped();
        PageState.Moment page = shown.tab().state().now();
        if (ConnectFailures.SIGN_IN_WANTED.equals(page.failure())) {
            return Optional.of(challenged(shown));
        }
        if (Objects.equals(page.status(), 403) && attempt.acceptedByHttp().equals(Optional.of(false))) {
            return end(shown, Outcome.REJECTED, "The site answered the password with 403.");
        }
        if (page.failure() != null || requireNonNullElse(page.status(), 200) >= 500) {
            // Some sites answer a wrong password with 500. A higher status is a proxy's, which has reached nobody.
            if (!Objects.equals(page.status(), 500)) {
                attempt.judged(SignInTurn.Result.UNTRIED);
            }
            throw ProblemKind.NAVIGATION_FAILED.because("The site failed at " + page.url() + ": "
                    + (page.failure() == null
                            ? "HTTP " + page.status()
                            : shown.tab().failures().explainWithCure(page.url(), page.failure()))
                    + ".");
        }
        SignInSight frame = shown.withForm(credential.origins()).orElse(null);
        if (shown.proven() && shown.tab().equals(tabs.main()) && frame == null) {
            return judge.signedIn(
                    (usedSecret() ? "The page has " : "It already was. The page has ") + request.proof() + ".");
        }
        if (shown.proven() && frame != null && sent.isEmpty()) {
            return needsPerson(
                    shown,
                    "The page has " + request.proof()
                            + ", and yet a step of the sign-in. Name what shows only after the last step.");
        }
        Optional<Element> passkey = shown.first(credential.origins(), SignInSight::passkey)
                .filter(_ -> credential.passkey() != null
                        && !sent.contains(Step.PASSKEY)
                        && (frame != null || !shown.top().offersSignOut() || shown.isPending()));
        if (passkey.isPresent()) {
            send(shown, Step.PASSKEY, () -> tabs.click(passkey.get()));
            return Optional.empty();
        }
        if (frame != null) {
            return fill(shown, frame, requireNonNull(frame.form()));
        }
        if (shown.hasCaptcha()) {
            return needsPerson(shown, "The site shows a CAPTCHA.");
        }
        if (usedSecret()) {
            return judge.formHasGone(shown, soFar());
        }
        if (sent.contains(Step.NAME)) {
            return needsPerson(shown, "The site took the name, and asks for no password.");
        }
        Optional<Element> entry = shown.first(credential.origins(), SignInSight::entry)
                .filter(_ -> entries < MAX_ENTRIES && !shown.top().offersSignOut());
        if (entry.isPresent()) {
            entries++;
            tabs.click(entry.get());
            return Optional.empty();
        }
        return end(
                shown,
                Outcome.NO_FORM,
                shown.first(credential.origins(), SignInSight::passedOver)
                        .map(why -> "The page has a password field, but its form is no sign-in: " + why
                                + ". If it is one, the credential's owner can name its fields.")
                        .orElse(
                                request.hasProof()
                                        ? "The page has no sign-in form, nor " + request.proof() + "."
                                        : "The page has no sign-in form. To learn whether it is signed in already, give signedInText."));
    }

    private Optional<SignIn.Result> fill(SignInPage shown, SignInSight frame, SignInForm form) {
        Step step = stepOf(form);
        if (sent.contains(step) || (step == Step.NAME && sent.contains(Step.PASSWORD))) {
            return again(shown, step);
        }
        requireListed("The sign-in form is on a page of ", shown.top().origin());
        requireListed("The sign-in form is in a frame of ", frame.origin());
        form.targets().forEach(target -> requireListed("The sign-in form leads to ", target));
        if (shown.hasCaptcha()) {
            return needsPerson(shown, "The form has a CAPTCHA.");
        }
        if (step == Step.CODE && !sent.contains(Step.PASSWORD)) {
            return needsPerson(shown, "The site asks for a code, and has not asked for the password.");
        }
        if (credential.password() == null) {
            return sent.contains(Step.PASSKEY) && step != Step.NAME
                    ? end(shown, Outcome.REJECTED, "The site did not take the passkey." + judge.said(shown))
                    : fillName(shown, form);
        }
        if (step == Step.NAME) {
            return fillName(shown, form);
        }
        Totp totp = credential.totp();
        if (step == Step.CODE && totp == null) {
            attempt.judged(SignInTurn.Result.UNTRIED);
            return needsPerson(shown, "The site asks for a code, and the credential has no totp.");
        }
        if (form.username() != null && credential.username() == null) {
            return needsPerson(shown, "The form asks for a name, and the credential has no username.");
        }
        SignInTurns.Turn turn = attempt.turn().orElse(null);
        if (turn == null) {
            return Optional.of(refused(shown));
        }
        // First, since it may have to wait, and a password must not lie in the page meanwhile.
        String code = totp == null || form.code().isEmpty() ? null : turn.freshCode(totp);
        if (form.username() != null) {
            tabs.fill(form.username(), requireNonNull(credential.username()), false);
        }
        if (form.password() != null) {
            entered.add(credential.password());
            tabs.fill(form.password(), credential.password(), true);
        }
        send(shown, step, () -> {
            attempt.judged(SignInTurn.Result.REJECTED);
            sentWithNoCodeField |= form.code().isEmpty();
            if (code != null) {
                sent.add(Step.CODE);
            }
            // Beside a password, a request may only be the page checking its fields.
            if (code == null || !enterCode(form.code(), code) || form.password() != null) {
                submit(form);
            }
        });
        return Optional.empty();
    }

    private Optional<SignIn.Result> fillName(SignInPage shown, SignInForm form) {
        if (form.username() == null || form.password() != null || credential.username() == null) {
            return needsPerson(
                    shown,
                    "The form asks for a " + (form.password() == null ? "name" : "password")
                            + ", and the credential has none.");
        }
        tabs.fill(form.username(), credential.username(), false);
        send(shown, Step.NAME, () -> submit(form));
        return Optional.empty();
    }

    /** True when the page has sent the code by itself. */
    private boolean enterCode(List<Element> fields, String code) {
        entered.add(code);
        long traffic = tabs.traffic();
        int each = Math.ceilDiv(code.length(), fields.size());
        try {
            for (int i = 0; i * each < code.length(); i++) {
                tabs.fill(fields.get(i), code.substring(i * each, Math.min(code.length(), (i + 1) * each)), true);
                fields.get(i).world().awaitFrames(2);
            }
            fields.getFirst().world().deadline().pause(FORM_MILLIS);
        } catch (PageChanged sentAndLeft) {
            return true;
        }
        return tabs.traffic() != traffic;
    }

    private void submit(SignInForm form) {
        try {
            if (form.submit() != null) {
                tabs.click(form.submit());
            } else {
                tabs.press(
                        Stream.concat(Stream.of(form.username(), form.password()), form.code().stream())
                                .filter(Objects::nonNull)
                                .reduce((_, last) -> last)
                                .orElseThrow(),
                        "Enter");
            }
        } catch (Problem e) {
            // A form may send itself as soon as it is full.
            if (!(e instanceof PageChanged) && e.kind() != ProblemKind.STALE_REF) {
                throw e;
            }
        }
    }

    private void send(SignInPage shown, Step step, Runnable how) {
        judge.noteSending(shown);
        sent.add(step);
        how.run();
    }

    /** The site asks once more for what it was given. */
    private Optional<SignIn.Result> again(SignInPage shown, Step step) {
        if (judge.wasNotSent(shown)) {
            attempt.judged(SignInTurn.Result.UNTRIED);
            return needsPerson(shown, "The form was filled, and the page did not send it.");
        }
        if (shown.hasCaptcha()) {
            return needsPerson(shown, "The site now shows a CAPTCHA." + judge.said(shown));
        }
        if (step == Step.PASSWORD
                && credential.totp() == null
                && !shown.withForm(credential.origins())
                        .map(SignInSight::form)
                        .orElseThrow()
                        .code()
                        .isEmpty()) {
            return needsPerson(
                    shown, "The form has a field for a code, and the credential has no totp." + judge.said(shown));
        }
        return end(
                shown,
                Outcome.REJECTED,
                "The site asks for the " + step.name().toLowerCase(Locale.ROOT) + " again." + judge.said(shown));
    }

    private SignIn.Result challenged(SignInPage shown) {
        if (attempt.refused()) {
            return refused(shown);
        }
        requireListed(
                "HTTP authentication is asked for by ",
                WebUrl.originOf(shown.tab().url()));
        boolean rejected = attempt.acceptedByHttp().equals(Optional.of(false));
        return new SignIn.Result(
                rejected ? Outcome.REJECTED : Outcome.NEEDS_PERSON,
                shown.tab().url(),
                rejected
                        ? "The site answered the password with 401."
                        : "The site asks for a kind of HTTP authentication that the credential cannot give.");
    }

    private SignIn.Result refused(SignInPage shown) {
        return new SignIn.Result(
                Outcome.REJECTED,
                shown.tab().url(),
                "The site has not taken credential '%s' %s times in a row. It is not tried again until it changes, so that the account is not locked."
                        .formatted(credential.name(), SignInRecord.MAX_REJECTIONS));
    }

    private boolean usedSecret() {
        return sent.contains(Step.PASSWORD)
                || sent.contains(Step.PASSKEY)
                || attempt.acceptedByHttp().orElse(false);
    }

    private void requireListed(String what, String origin) {
        if (!credential.origins().has(origin)) {
            throw ProblemKind.FORBIDDEN.because(what + credential.unlisted(origin));
        }
    }

    /** A site that has taken the password may show its form again with a field for the code, and want both. */
    private Step stepOf(SignInForm form) {
        if (form.password() == null) {
            return form.code().isEmpty() ? Step.NAME : Step.CODE;
        }
        return sentWithNoCodeField && !form.code().isEmpty() && !sent.contains(Step.CODE) ? Step.CODE : Step.PASSWORD;
    }
}
