package dev.porthole.agent.logins.signin;

import static java.util.Objects.requireNonNull;

import dev.porthole.agent.logins.signin.SignInScript.SignInSight;
import dev.porthole.agent.logins.signin.SignInScript.SignInSoFar;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.read.Waits;
import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.Deadline;
import dev.porthole.protocol.Origins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tab shows of a sign-in, in all its visible frames.
 *
 * @param frames the tab's own document first
 * @param proven whether it has the text or the element that only somebody who is signed in sees
 */
record SignInPage(Tab tab, List<SignInSight> frames, boolean proven) {
    static SignInPage of(Tab tab, SignInSoFar soFar, SignIn request, Deadline deadline) {
        Dom dom = new Dom(tab, deadline);
        return dom.onCurrentPage(() -> {
            boolean proven = request.hasProof()
                    && new Waits(
                                    dom,
                                    request.signedInSelector(),
                                    request.signedInText(),
                                    _ -> true,
                                    Waits.State.VISIBLE)
                            .holds();
            List<SignInSight> frames = new ArrayList<>();
            dom.anyFrame(world -> {
                new HiddenStructure(world).findClosedRoots();
                frames.add(world.inPage(SignInScript.BUNDLE).look(soFar, proven));
                return false;
            });
            return new SignInPage(tab, frames, proven);
        });
    }

    SignInSight top() {
        return frames.getFirst();
    }

    /** The frame with the form: one on a listed origin if there is any, and one with a password before the others. */
    Optional<SignInSight> withForm(Origins listed) {
        return frames.stream()
                .filter(it -> it.form() != null)
                .min(Comparator.comparing((SignInSight it) -> !listed.has(it.origin()))
                        .thenComparing(it -> requireNonNull(it.form()).password() == null));
    }

    boolean isPending() {
        return !top().pending().isEmpty();
    }

    boolean hasForm() {
        return frames.stream().anyMatch(it -> it.form() != null);
    }

    boolean hasCaptcha() {
        return frames.stream().anyMatch(SignInSight::captcha);
    }

    <T> Optional<T> first(Origins listed, Function<SignInSight, @Nullable T> part) {
        return frames.stream()
                .filter(it -> listed.has(it.origin()))
                .flatMap(it -> Stream.ofNullable(part.apply(it)))
                .findFirst();
    }

    List<String> errors() {
        return frames.stream().flatMap(it -> it.errors().stream()).distinct().toList();
    }

    List<String> lines() {
        return frames.stream().flatMap(it -> it.lines().stream()).distinct().toList();
    }
}
