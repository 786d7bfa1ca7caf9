package dev.porthole.agent.logins.signin;

import dev.porthole.agent.page.tabs.Tab;
import dev.porthole.agent.support.WebUrl;
import dev.porthole.protocol.SiteCredential;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The stored passwords that the browser has been given for HTTP authentication. It keeps each, and sends it from every
 * tab without asking, so one that is refused or has changed must be taken back.
 */
final class CachedPasswords {
    /** One 403 elsewhere than at the challenge may only mean that the account may not see that page. */
    private static final int MAX_REFUSALS_IN_A_ROW = 2;

    private static final class Cached {
        final Challenge challenge;
        final SiteCredential credential;
        int refusals;

        /** Null while the password is good. */
        @Nullable
        CompletableFuture<Boolean> eviction;

        Cached(Challenge challenge, SiteCredential credential) {
            this.challenge = challenge;
            this.credential = credential;
        }
    }

    private final Map<List<Object>, Cached> byPlace = new HashMap<>();
    private final Set<String> takenBack = new HashSet<>();
    private final Runnable whenTakenBack;

    /** @param whenTakenBack hears when {@link #takenBack} has grown, and must not block */
    CachedPasswords(Runnable whenTakenBack) {
        this.whenTakenBack = whenTakenBack;
    }

    synchronized void given(Challenge challenge, SiteCredential credential) {
        byPlace.values().removeIf(it -> !it.challenge.browser().isOpen());
        byPlace.put(challenge.place(), new Cached(challenge, credential));
    }

    /** Takes back what is no longer the password of one of these for its origin. */
    void keepOnly(List<SiteCredential> current) {
        takeBack(cached -> current.stream()
                .noneMatch(it -> it.origins().has(cached.challenge.origin())
                        && Objects.equals(it.username(), cached.credential.username())
                        && Objects.equals(it.password(), cached.credential.password())));
    }

    void answered(Tab tab, String url, int status) {
        takeBack(cached -> {
            if (!concerns(cached, tab, url)) {
                return false;
            }
            cached.refusals = status == 403 ? cached.refusals + 1 : 0;
            return cached.refusals >= (url.equals(cached.challenge.url()) ? 1 : MAX_REFUSALS_IN_A_ROW);
        });
    }

    /** The origins for which a password has ever been taken back. */
    synchronized Set<String> takenBack() {
        return Set.copyOf(takenBack);
    }

    /**
     * Whether the browser has forgotten all that was taken back for this URL.
     *
     * @param retry whether to try again where it has not, as after a site was down
     */
    synchronized CompletableFuture<Boolean> forgotten(Tab tab, String url, boolean retry) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (Cached cached : byPlace.values()) {
            if (cached.eviction != null && concerns(cached, tab, url)) {
                all = all.thenCombine(
                        retry && cached.eviction.isDone() ? evict(cached) : cached.eviction, Boolean::logicalAnd);
            }
        }
        return all;
    }

    private static boolean concerns(Cached cached, Tab tab, String url) {
        return cached.challenge.browser().equals(tab.browser())
                && cached.challenge.context().equals(tab.contextId())
                && cached.challenge.origin().equals(WebUrl.originOf(url));
    }

    private void takeBack(Predicate<Cached> isBad) {
        boolean any = false;
        synchronized (this) {
            for (Cached cached : byPlace.values()) {
                if (cached.eviction == null && isBad.test(cached)) {
                    var _ = evict(cached);
                    any |= takenBack.add(cached.challenge.origin());
                }
            }
        }
        if (any) {
            whenTakenBack.run();
        }
    }

    private CompletableFuture<Boolean> evict(Cached cached) {
        cached.eviction = CompletableFuture.supplyAsync(
                () -> {
                    boolean evicted = cached.challenge.evict();
                    if (evicted) {
                        synchronized (this) {
                            byPlace.remove(cached.challenge.place(), cached);
                        }
                    }
                    return evicted;
                },
                Thread::startVirtualThread);
        return cached.eviction;
    }
}
