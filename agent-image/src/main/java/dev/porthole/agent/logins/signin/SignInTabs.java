package dev.porthole.agent.logins.signin;

import dev.porthole.agent.logins.signin.SignInScript.SignInSoFar;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.Element;
import dev.porthole.agent.page.dom.World;
import dev.porthole.agent.page.input.Actions;
import dev.porthole.agent.page.input.Clicking;
import dev.porthole.agent.page.input.Keyboard;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.page.tabs.DialogOpen;
import dev.porthole.agent.page.tabs.Navigator;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Deadline;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Origins;
import dev.porthole.protocol.SiteCredential;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** The tab of one sign-in, and the popups that it opens. It looks at them, acts in them, and leaves no secret there. */
final class SignInTabs {
    private static final long POLL_MILLIS = 100;
    private static final long CLICK_MILLIS = 2_000;
    private static final long WIPE_MILLIS = 5_000;

    private final Tabs tabs;
    private final Tab main;
    private final Actions actions;
    private final SignIn request;
    private final Deadline deadline;
    private final Consumer<Tab> adopt;
    private final Set<Tab> earlier;
    private final List<Tab> own = new ArrayList<>();
    private final List<String> alerts = new ArrayList<>();

    /** @param adopt hears of each tab once */
    SignInTabs(Tabs tabs, Tab main, Actions actions, SignIn request, Deadline deadline, Consumer<Tab> adopt) {
        this.tabs = tabs;
        this.main = main;
        this.actions = actions;
        this.request = request;
        this.deadline = deadline;
        this.adopt = adopt;
        earlier = Set.copyOf(tabs.all());
        own.add(main);
        adopt.accept(main);
    }

    Tab main() {
        return main;
    }

    /** What pages have said in dialogs. */
    List<String> alerts() {
        return alerts;
    }

    /** The newest popup, or else the tab itself. */
    Tab front() {
        for (Tab tab : tabs.all()) {
            if (!earlier.contains(tab)
                    && !own.contains(tab)
                    && own.stream().anyMatch(it -> it.id().equals(tab.openerId()))) {
                own.add(tab);
                adopt.accept(tab);
            }
        }
        return own.reversed().stream()
                .filter(it -> !it.state().closed())
                .findFirst()
                .orElse(main);
    }

    /** How many requests and documents there have been. */
    long traffic() {
        return own.stream()
                .mapToLong(it -> it.traffic().begun() + it.state().now().commits())
                .sum();
    }

    void load(Tab tab, String url) {
        Navigator navigator = new Navigator(tab, deadline);
        Navigator.Arrival arrival = navigator.navigate(url, Navigator.WaitUntil.DOMCONTENTLOADED);
        Dialog dialog = arrival.now().dialog();
        if (dialog != null && dialog.type().equals("beforeunload")) {
            navigator.answerDialog(true, null);
        } else if (arrival.outcome() == Navigator.Outcome.SAME_DOCUMENT) {
            navigator.reload(false);
        }
    }

    /**
     * Looks until there is enough to see, or the tab has been quiet for long enough.
     *
     * @param quietMillis how long, by what there is to see
     */
    SignInPage await(Supplier<Tab> which, SignInSoFar soFar, ToLongFunction<SignInPage> quietMillis) {
        long quietFrom = System.nanoTime();
        long seen = -1;
        Deadline patience = deadline.atMost(20_000);
        while (true) {
            Tab tab = which.get();
            try {
                new Navigator(tab, deadline).settle(Navigator.WaitUntil.DOMCONTENTLOADED);
                SignInPage shown = SignInPage.of(tab, soFar, request, deadline);
                // A page that never rests is judged as it is.
                boolean busy = tab.state().now().navigating()
                        || (!patience.passed()
                                && (tab.traffic().isFetching(0) || tab.traffic().begun() != seen));
                seen = tab.traffic().begun();
                if (busy) {
                    quietFrom = System.nanoTime();
                }
                if ((System.nanoTime() - quietFrom) / 1_000_000 >= quietMillis.applyAsLong(shown)
                        && tab.equals(which.get())) {
                    return shown;
                }
            } catch (DialogOpen open) {
                dismiss(tab);
            } catch (Problem e) {
                if (tab.equals(main) || !hasClosed(tab)) {
                    throw e;
                }
                quietFrom = System.nanoTime();
            }
            if (deadline.passed()) {
                throw deadline.timeout("the site's next step");
            }
            deadline.pause(POLL_MILLIS);
        }
    }

    /** Loads the page in a tab of the agent's own, and leaves the lane's where it is. */
    SignInPage probe(String url, SignInSoFar soFar, ToLongFunction<SignInPage> quietMillis) {
        Tab probe = tabs.openUnlisted(deadline);
        try {
            load(probe, url);
            return await(() -> probe, soFar, quietMillis);
        } finally {
            tabs.discard(probe);
        }
    }

    void fill(Element field, String text, boolean secret) {
        if (!field.world().inPage(SignInScript.BUNDLE).fill(field, text, secret)) {
            throw field.cannot("does not take text");
        }
        // Some forms check their fields when a key is let go.
        if (text.length() > 1) {
            press(field, "End");
        }
    }

    void press(Element field, String key) {
        try {
            new Keyboard(field.world().tab(), deadline).press(key);
        } catch (DialogOpen opened) {
            // The next look reads it.
        }
    }

    /** A button under a banner is worked by its key. */
    void click(Element button) {
        Tab tab = button.world().tab();
        try {
            actions.run(new Dom(tab, deadline, deadline.atMost(CLICK_MILLIS)), tabs, action -> {
                new Clicking(action).click(button);
                return null;
            });
        } catch (Problem e) {
            if (e.kind() != ProblemKind.NOT_ACTIONABLE) {
                throw e;
            }
            button.inPage().focus();
            if (button.inPage().isActiveElement()) {
                press(button, "Enter");
            }
        }
    }

    /**
     * It has a time limit of its own, since the request's may have passed. A tab that does not answer is closed.
     *
     * @param keepPopups for a person to go on in
     */
    void wipe(SiteCredential credential, List<String> secrets, boolean keepPopups) {
        front();
        Deadline limit = Deadline.inMillis(WIPE_MILLIS);
        for (Tab tab : own.reversed()) {
            try {
                if (!keepPopups && !tab.equals(main)) {
                    tabs.close(tab, limit);
                } else if (!secrets.isEmpty() && !tab.state().closed()) {
                    wipe(tab, credential.origins(), secrets, limit);
                }
            } catch (Problem heldUp) {
                tabs.discard(tab);
            }
        }
    }

    private void wipe(Tab tab, Origins listed, List<String> secrets, Deadline limit) {
        if (tab.state().now().dialog() != null) {
            new Navigator(tab, limit).answerDialog(false, null);
        }
        new Navigator(tab, limit).settle(Navigator.WaitUntil.DOMCONTENTLOADED);
        Dom dom = new Dom(tab, limit);
        dom.onCurrentPage(() -> {
            // Hidden frames too. One on another origin is not told what to look for.
            for (World world : dom.allWorlds()) {
                SignInScript page = world.inPage(SignInScript.BUNDLE);
                page.wipe(listed.has(page.originHere()) ? secrets : List.of());
            }
            return true;
        });
        // Going back would send the form again.
        tab.call(limit, "Page.resetNavigationHistory");
        // A page that repeats the password would stay on the disk.
        tab.call(limit, "Network.clearBrowserCache");
    }

    private void dismiss(Tab tab) {
        Dialog dialog = tab.state().now().dialog();
        if (dialog != null) {
            alerts.add(dialog.message());
            new Navigator(tab, deadline).answerDialog(dialog.type().equals("beforeunload"), null);
        }
    }

    /** The browser fails a popup's commands a moment before it says that the popup has closed. */
    private boolean hasClosed(Tab tab) {
        try {
            tab.state().await(deadline.atMost(Navigator.TAKE_UP_MILLIS), _ -> false);
        } catch (Problem closedOrHeldUp) {
            // The state says which.
        }
        return tab.state().closed();
    }
}
