package dev.porthole.agent.pod;

import dev.porthole.agent.human.handoff.Handoff;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.support.ChangeSignal;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.agent.support.schema.LongText;
import dev.porthole.protocol.HandoffNotice;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The hand-offs of which the operator has yet to tell the webhooks. */
public final class HandoffNotices {
    private static final int MAX_KEPT = 256;

    private final LinkedHashMap<String, HandoffNotice> byId = new LinkedHashMap<>();

    /** The pending ones whose start everybody has heard of. */
    private final Set<String> quiet = new HashSet<>();

    private final Supplier<Mask> mask;
    private final ChangeSignal changes;

    public HandoffNotices(Supplier<Mask> mask, ChangeSignal changes) {
        this.mask = mask;
        this.changes = changes;
    }

    public synchronized void changed(Handoff handoff, String by) {
        HandoffNotice before = byId.get(handoff.id());
        if (before != null && handoff.isPending()) {
            // It was ended before its beginning got here.
            return;
        }
        quiet.remove(handoff.id());
        byId.putLast(
                handoff.id(),
                new HandoffNotice(
                        handoff.id(),
                        handoff.lane(),
                        LongText.shortened(mask.get().apply(handoff.instruction()), HandoffNotice.MAX_CHARS),
                        Json.nameOf(handoff.state()),
                        handoff.isPending() ? null : by,
                        before == null ? List.of() : before.told()));
        if (byId.size() > MAX_KEPT) {
            quiet.remove(byId.pollFirstEntry().getKey());
        }
    }

    synchronized List<HandoffNotice> untold() {
        return byId.sequencedValues().reversed().stream()
                .filter(it -> !quiet.contains(it.id()))
                .limit(HandoffNotice.MAX_LISTED)
                .toList();
    }

    public void told(HandoffNotice.Told told) {
        synchronized (this) {
            byId.computeIfPresent(told.id(), (id, it) -> {
                boolean settled = it.state().equals(told.settled());
                if (settled && !it.state().equals(HandoffNotice.PENDING)) {
                    return null;
                }
                if (settled) {
                    quiet.add(id);
                }
                return new HandoffNotice(
                        id,
                        it.lane(),
                        it.instruction(),
                        it.state(),
                        it.by(),
                        Stream.concat(it.told().stream(), told.marks().stream())
                                .distinct()
                                .toList());
            });
        }
        changes.signal();
    }
}
