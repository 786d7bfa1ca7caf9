package dev.porthole.agent.chromium.extension;

import dev.porthole.agent.chromium.Browser;
import dev.porthole.agent.chromium.BrowserListener;
import dev.porthole.agent.chromium.Browsers;
import dev.porthole.agent.chromium.Supervisor;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.Deadline;
import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.SchemaName;
import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.BrowserState;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The paired profiles, and the connection of each. They come and go as the person opens and closes Chrome. */
public final class ChromeProfiles implements Browsers {
    private static final Logger LOG = LoggerFactory.getLogger(ChromeProfiles.class);
    /** Chrome wakes a sleeping extension within 5 s, and that connects at once. */
    private static final long RETURN_MILLIS = 12_000;

    @SchemaName("BrowserProfileInfo")
    public record Info(
            String name,

            @Doc("Of the account that is signed in to Chrome.") @Nullable
            String email,

            @Doc("'stopped' after the person has pressed Stop, and 'away' while Chrome is closed.")
            ProfileState state) {}

    /** @param expectedUntil how long requests wait for it to come back */
    private record Link(ProfileState state, Supervisor.@Nullable Running running, Deadline expectedUntil) {
        static Link lost(ProfileState state) {
            return new Link(state, null, Deadline.inMillis(state == ProfileState.AWAY ? RETURN_MILLIS : 0));
        }

        boolean isUp() {
            return running != null && !running.browser().cdp().closed().isDone();
        }
    }

    private final Pairings pairings;
    private final ChangeSignal changes;
    private final List<BrowserListener> listeners = new CopyOnWriteArrayList<>();
    private final Map<String, Link> links = new ConcurrentHashMap<>();
    private final Link unseen = Link.lost(ProfileState.AWAY);

    public ChromeProfiles(Path stateDir, ChangeSignal changes) {
        this.pairings = new Pairings(stateDir);
        this.changes = changes;
    }

    @Override
    public void add(BrowserListener listener) {
        listeners.add(listener);
    }

    public List<Info> list() {
        return pairings.all().stream()
                .map(it -> new Info(it.name(), it.email().isEmpty() ? null : it.email(), linkOf(it).state))
                .toList();
    }

    @Override
    public Supervisor.Status status(@Nullable String profile) {
        List<Pairing> meant = profile == null ? pairings.all() : List.of(ProfileChoice.among(pairings.all(), profile));
        return meant.stream()
                .map(this::linkOf)
                .filter(Link::isUp)
                .findFirst()
                .map(link -> new Supervisor.Status(BrowserState.ACTIVE, link.running, null))
                .orElseGet(() -> new Supervisor.Status(
                        BrowserState.INACTIVE,
                        null,
                        meant.isEmpty()
                                ? ProfileChoice.NONE_PAIRED
                                : meant.stream()
                                        .map(it -> linkOf(it).state.of(it.label()))
                                        .collect(Collectors.joining(" "))));
    }

    @Override
    public Browser active(@Nullable String profile, Deadline deadline) {
        Pairing pairing = ProfileChoice.among(pairings.all(), profile);
        Link link = linkOf(pairing);
        if (!link.isUp()) {
            long patience = link.state == ProfileState.CONNECTED ? RETURN_MILLIS : link.expectedUntil.remainingMillis();
            changes.await(
                    deadline.atMost(patience),
                    () -> linkOf(pairing).isUp() || linkOf(pairing).state == ProfileState.STOPPED);
            link = linkOf(pairing);
        }
        if (link.running == null) {
            throw ProblemKind.NOT_ACTIVE.because(link.state.of(pairing.label()));
        }
        return link.running.browser();
    }

    @Override
    public String profileId(@Nullable String profile, Deadline deadline) {
        return active(profile, deadline).profileId();
    }

    public void unpair(String profile) {
        String id = ProfileChoice.among(pairings.all(), profile).id();
        pairings.remove(id);
        disconnect(links.remove(id));
        changes.signal();
    }

    Optional<String> keyOf(String id) {
        return pairings.withId(id).map(Pairing::key);
    }

    /** One that is not connected gives its name up, since an extension that is loaded anew has another id. */
    boolean isFree(String name, String id) {
        return pairings.all().stream()
                .noneMatch(it -> it.name().equalsIgnoreCase(name)
                        && !it.id().equals(id)
                        && linkOf(it).state != ProfileState.AWAY);
    }

    void connected(Pairing pairing, ProfileBrowser browser, String version) {
        pairings.put(pairing);
        disconnect(links.put(pairing.id(), Link.lost(ProfileState.AWAY)));
        listeners.forEach(listener -> listener.browserStarted(browser, false, Deadline.inMillis(30_000)));
        Link link = new Link(
                ProfileState.CONNECTED, new Supervisor.Running(browser, version, Instant.now()), Deadline.inMillis(0));
        links.put(pairing.id(), link);
        LOG.info("{}", link.state.of(pairing.label()));
        browser.cdp()
                .whenClosed(status ->
                        Thread.startVirtualThread(() -> lost(pairing, link, String.valueOf(status.getReason()))));
        changes.signal();
    }

    private void lost(Pairing pairing, Link link, String reason) {
        ProfileState state = reason.equals("stopped") ? ProfileState.STOPPED : ProfileState.AWAY;
        if (!links.replace(pairing.id(), link, Link.lost(state))) {
            return;
        }
        if (reason.equals("unpaired")) {
            pairings.remove(pairing.id());
            LOG.info("The person has ended the pairing of the profile {}.", pairing.label());
        } else {
            LOG.info("{}", state.of(pairing.label()));
        }
        changes.signal();
    }

    private static void disconnect(@Nullable Link link) {
        if (link != null && link.running != null) {
            link.running.browser().close();
        }
    }

    private Link linkOf(Pairing pairing) {
        return links.getOrDefault(pairing.id(), unseen);
    }
}
