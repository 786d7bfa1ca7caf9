package dev.porthole.operator.pod;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Excerpt;
import dev.porthole.operator.kube.Verdict;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Remembers whose pod has just failed for lack of the sandbox, and makes that owner's next pods without it. One bad
 * node so takes the sandbox from nobody else. An operator that has forgotten only tries once more.
 */
public final class SandboxFallbacks {
    /** A new node gets browsers and the installer at the same time, and its kubelet tries a container again every 10 s. */
    private static final Duration INSTALL_ALLOWANCE = Duration.ofSeconds(45);

    private final Cache<String, Instant> lackingSince =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(5)).build();
    private final Cache<String, String> causes =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(2)).build();
    private final ProfileInstaller installer;

    public SandboxFallbacks(ProfileInstaller installer) {
        this.installer = installer;
    }

    /** True for a while from when the pod is first seen to lack the profile, however long it waited for its node. */
    public boolean awaitsProfile(Pod pod, Instant now) {
        return installer.state() instanceof ProfileInstaller.AtWork
                && Sandboxing.lacksProfile(pod, now)
                && now.isBefore(requireNonNullElse(
                                lackingSince.getIfPresent(pod.getMetadata().getUid()), now)
                        .plus(INSTALL_ALLOWANCE));
    }

    /** Starts a pod's wait for the profile, and remembers why the owner's next pods are to do without. */
    public void note(HasMetadata owner, Pod pod, Optional<String> fallback, Instant now) {
        if (awaitsProfile(pod, now)) {
            lackingSince.asMap().putIfAbsent(pod.getMetadata().getUid(), now);
        }
        fallback.ifPresent(cause -> note(owner, cause));
    }

    private void note(HasMetadata owner, String cause) {
        causes.put(owner.getMetadata().getUid(), Excerpt.of(cause, 600));
    }

    /** Applies the changes, and once more if an admission policy refuses the profile. Gives the refusal that remains. */
    public Optional<Verdict> apply(
            HasMetadata owner, List<Change> changes, Function<List<Change>, Optional<Verdict>> writer) {
        List<Change> adapted = adapt(owner, changes);
        Optional<Verdict> refusal = writer.apply(adapted);
        if (refusal.filter(it -> it.reason() == Reason.REJECTED && it.message().matches("(?is).*seccomp.*"))
                        .isPresent()
                && adapted.stream().anyMatch(SandboxFallbacks::mayFallBack)) {
            note(
                    owner,
                    "The cluster refuses the seccomp profile. " + refusal.get().message());
            return writer.apply(adapt(owner, changes));
        }
        return refusal;
    }

    private List<Change> adapt(HasMetadata owner, List<Change> changes) {
        String cause = installer.state() instanceof ProfileInstaller.Forbidden(String why)
                ? Excerpt.of(why, 600)
                : causes.getIfPresent(owner.getMetadata().getUid());
        return cause == null
                ? changes
                : changes.stream()
                        .map(it -> mayFallBack(it) ? Change.create(Sandboxing.without((Pod) it.object(), cause)) : it)
                        .toList();
    }

    private static boolean mayFallBack(Change change) {
        return change.verb() == Change.Verb.CREATE && change.object() instanceof Pod pod && Sandboxing.mayFallBack(pod);
    }
}
