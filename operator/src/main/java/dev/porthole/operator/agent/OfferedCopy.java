package dev.porthole.operator.agent;

import dev.porthole.operator.kube.Digest;
import dev.porthole.protocol.LoginsRequest;
import dev.porthole.protocol.LoginsSection;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A copy that an agent has made, whose parts are fetched as they are stored. A pod cannot make that take long. */
final class OfferedCopy implements LoginStore.Copy {
    private static final Pattern DESCRIPTION = Pattern.compile("([1-9]\\d?)/(.+)");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Map<LoginsSection, LoginStore.Section> sections = new EnumMap<>(LoginsSection.class);
    private final AgentClient client;
    private final AgentTarget target;
    private final HttpResponse<byte[]> first;
    private final long end = System.nanoTime() + PATIENCE.toNanos();

    /** @param first the answer that made the copy, with the first part of the logins */
    OfferedCopy(AgentClient client, AgentTarget target, HttpResponse<byte[]> first) throws IOException {
        this.client = client;
        this.target = target;
        this.first = first;
        byte[] body = first.body();
        if (body.length < 2 || body[0] != 0x1f || body[1] != (byte) 0x8b) {
            throw new IOException("not gzip");
        }
        for (LoginsSection section : LoginsSection.values()) {
            described(first, section).ifPresent(it -> sections.put(section, it));
        }
        sections.putIfAbsent(LoginsSection.LOGINS, new LoginStore.Section(1, "whole"));
        if (sections.values().stream().anyMatch(it -> it.parts() > LoginsSection.MAX_PARTS)) {
            throw new IOException("too many parts");
        }
    }

    @Override
    public Map<LoginsSection, LoginStore.Section> sections() {
        return sections;
    }

    @Override
    public byte[] part(LoginsSection section, int index) throws IOException, InterruptedException {
        if (section == LoginsSection.LOGINS && index == 0) {
            return first.body();
        }
        if (System.nanoTime() - end > 0) {
            throw new IOException("too slow");
        }
        HttpResponse<byte[]> answer = client.logins(target, new LoginsRequest(target.podUid(), false, section, index));
        if (answer.statusCode() != 200
                || !described(answer, section).equals(Optional.ofNullable(sections.get(section)))) {
            throw new IOException("the copy has changed");
        }
        return answer.body();
    }

    private static Optional<LoginStore.Section> described(HttpResponse<?> answer, LoginsSection section) {
        return answer.headers()
                .firstValue(section.header())
                .map(DESCRIPTION::matcher)
                .filter(Matcher::matches)
                .map(it -> new LoginStore.Section(Integer.parseInt(it.group(1)), Digest.of(it.group(2))));
    }
}
