package dev.porthole.operator.gateway.routes;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.proxy.PodProxy;
import dev.porthole.operator.gateway.proxy.PodRequest;
import dev.porthole.operator.gateway.tokens.TokenClient;
import dev.porthole.protocol.Wire;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Asks agents for their lanes. An answer is untrusted: it is bounded in time and size, and only ever shown. */
public final class LaneClient {
    private static final int MAX_BYTES = 512 << 10;
    private static final int MAX_LANES = 64;
    private static final int MAX_CHARS = 500;

    public record Lane(String name, String url, String title, Instant lastUsedAt, boolean humanNeeded) {}

    private record Reported(
            @Nullable String name,
            @Nullable String url,
            @Nullable String title,
            @Nullable Instant lastUsedAt,
            boolean humanNeeded) {}

    private record Answer(@Nullable List<@Nullable Reported> lanes) {}

    private final PodProxy proxy;

    /** However many people look on, a pod is asked once a second at most. */
    private final AsyncCache<SessionEntry.Upstream, Optional<List<Lane>>> recent =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(1)).buildAsync();

    private final TokenClient operator;
    private final Cache<SessionEntry.Upstream, String> tokens = Caffeine.newBuilder()
            .expireAfterWrite(TokenClient.BRIEF.dividedBy(3))
            .build();

    public LaneClient(PodProxy proxy, TokenClient operator) {
        this.operator = operator;
        this.proxy = proxy;
    }

    /** Empty when the session's browser is not ready or gives no usable answer. It wakes no session. */
    Optional<List<Lane>> of(SessionEntry entry, Caller caller, Right right) {
        if (!entry.ready()) {
            return Optional.empty();
        }
        SessionEntry.Upstream pod = entry.serving().orElseThrow();
        return Optional.ofNullable(tokens.getIfPresent(pod))
                .or(() -> {
                    Optional<String> made = operator.tryIssue(caller, right, entry.session(), TokenClient.BRIEF);
                    made.ifPresent(it -> tokens.put(pod, it));
                    return made;
                })
                .flatMap(token -> recent.get(
                                pod, (_, _) -> ask(PodRequest.own(entry, token, "/v1/browser/lanes", null)))
                        .join());
    }

    private CompletableFuture<Optional<List<Lane>>> ask(PodRequest podRequest) {
        return proxy.ask("GET", podRequest, MAX_BYTES).thenApply(answer -> answer.flatMap(LaneClient::read));
    }

    /** Those that need a person come first. */
    public static Optional<List<Lane>> read(byte[] json) {
        List<@Nullable Reported> reported;
        try {
            reported = Wire.read(json, Answer.class).lanes();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
        return Optional.ofNullable(reported)
                .map(all -> all.stream()
                        .flatMap(it -> checked(it).stream())
                        .sorted(Comparator.comparing(lane -> !lane.humanNeeded()))
                        .limit(MAX_LANES)
                        .toList());
    }

    private static Optional<Lane> checked(@Nullable Reported lane) {
        return lane == null || lane.name == null || lane.lastUsedAt == null
                ? Optional.empty()
                : Optional.of(
                        new Lane(cut(lane.name), cut(lane.url), cut(lane.title), lane.lastUsedAt, lane.humanNeeded));
    }

    private static String cut(@Nullable String text) {
        if (text == null) {
            return "";
        }
        return text.codePointCount(0, text.length()) <= MAX_CHARS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_CHARS)) + "…";
    }
}
