package dev.porthole.agent.logins.signin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.porthole.agent.logins.Passkeys;
import dev.porthole.agent.page.input.Actions;
import dev.porthole.agent.page.tabs.NavigableUrls;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.Cancellation;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Scope;
import dev.porthole.protocol.SignInTurn;
import dev.porthole.protocol.SiteCredential;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs a sign-in on a tab whose lane the caller holds, and cleans up after it however it ends. */
public record SignIns(
        Credentials credentials,
        SignInTurns turns,
        HttpSignIns http,
        Supplier<Passkeys> passkeys,
        Actions actions,
        Mask mask) {
    /** A code may have to be waited for, and so may another session's turn. */
    public static final int DEFAULT_MILLIS = 90_000;

    public SignIn.Result run(Tabs tabs, Tab tab, SignIn request, Deadline deadline) {
        String url = NavigableUrls.check(requireNonNullElse(request.url(), tab.url()), Scope.AGENT);
        if (!NavigableUrls.isWeb(url)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "The tab is not on a site. Give field 'url', or open the site first.");
        }
        SiteCredential credential = credentials.choose(request.credential(), WebUrl.originOf(url));
        if (!credential.origins().has(WebUrl.originOf(url))) {
            throw ProblemKind.FORBIDDEN.because("The sign-in would be at " + credential.unlisted(WebUrl.originOf(url)));
        }
        Attempt attempt = new Attempt(credential, turns, deadline);
        List<Runnable> afterwards = new ArrayList<>();
        SignInTabs own =
                new SignInTabs(tabs, tab, actions, request, deadline, each -> afterwards.add(equip(each, attempt)));
        SignInWalk walk = new SignInWalk(own, attempt, request, url, mask);
        return tab.inTurn(deadline, () -> {
            SignIn.Outcome outcome = null;
            try {
                SignIn.Result result = Cancellation.endingWithCaller(walk::run);
                outcome = result.outcome();
                if (outcome == SignIn.Outcome.REJECTED && !walk.entered().isEmpty()) {
                    // Reloading the site's answer would send the password again.
                    own.load(tab, url);
                }
                return new SignIn.Result(outcome, mask.apply(result.url()), mask.apply(result.detail()));
            } catch (Problem e) {
                throw e.kind().because(mask.apply(e.detail()));
            } finally {
                boolean forPerson = outcome == SignIn.Outcome.NEEDS_PERSON;
                // On a thread of its own, which neither a caller who leaves nor a revocation interrupts.
                CompletableFuture.runAsync(
                                () -> {
                                    try {
                                        own.wipe(credential, walk.entered(), forPerson);
                                    } finally {
                                        afterwards.forEach(Runnable::run);
                                        attempt.end();
                                    }
                                },
                                Thread::startVirtualThread)
                        .join();
            }
        });
    }

    /** Loads the page, enters nothing, and says whether it has the request's proof. */
    public SignIn.Result onlyLook(Tabs tabs, Tab tab, SignIn request, Deadline deadline) {
        SignInTabs own = new SignInTabs(tabs, tab, actions, request, deadline, _ -> {});
        boolean proven = tab.inTurn(deadline, () -> {
            own.load(tab, requireNonNull(request.url()));
            SignInPage shown = own.await(
                    () -> tab,
                    new SignInScript.SignInSoFar(Map.of(), null, false, false, false),
                    it -> it.proven() ? 0 : SignInWalk.EMPTY_MILLIS);
            return shown.proven() && !shown.hasForm();
        });
        if (proven) {
            // The site has forgotten the failed tries too.
            Attempt attempt = new Attempt(credentials.choose(request.credential(), ""), turns, deadline);
            attempt.turn().ifPresent(_ -> attempt.judged(SignInTurn.Result.ACCEPTED));
            attempt.end();
        }
        return new SignIn.Result(
                proven ? SignIn.Outcome.SIGNED_IN : SignIn.Outcome.NEEDS_PERSON,
                tab.url(),
                (proven ? "A person has signed in. The page has " : "The page lacks ") + request.proof() + ".");
    }

    /** Lets the tab use the credential by HTTP and as a passkey. Gives what ends that. */
    private Runnable equip(Tab tab, Attempt attempt) {
        http.use(tab, attempt);
        Passkeys lender = passkeys.get();
        SiteCredential credential = attempt.credential();
        AtomicBoolean lending = new AtomicBoolean(true);
        // The browser would give a passkey to every host below its domain, listed or not.
        Consumer<String> arrived = url -> lender.lend(
                tab, lending.get() && credential.origins().has(WebUrl.originOf(url)) ? credential.passkey() : null);
        Runnable left = tab.session().on("Page.frameStartedNavigating", event -> {
            if (event.path("frameId").asText().equals(tab.id())
                    && !event.path("navigationType").asText().matches("(?i).*sameDocument")) {
                arrived.accept("");
            }
        });
        Runnable came = tab.session().on("Page.frameNavigated", event -> {
            if (event.at("/frame/id").asText().equals(tab.id())) {
                arrived.accept(event.at("/frame/url").asText());
            }
        });
        arrived.accept(tab.url());
        return () -> {
            lending.set(false);
            left.run();
            came.run();
            arrived.accept("");
            http.use(tab, null);
        };
    }
}
