package dev.porthole.agent.page.tabs;

import dev.porthole.agent.chromium.cdp.CdpSession;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The agent's isolated world in one document. The page cannot see or change what runs there. It ends with its document.
 *
 * @param uniqueId unlike {@code id}, never used again by another process
 */
public record Realm(String frameId, CdpSession session, int id, String uniqueId, Map<Class<?>, Object> memory) {
    public static final String NAME = "porthole";

    /** What a user of this realm remembers about it, for as long as it lasts. */
    public <T> T remembered(Class<T> type, Supplier<T> initial) {
        return type.cast(memory.computeIfAbsent(type, key -> initial.get()));
    }
}
