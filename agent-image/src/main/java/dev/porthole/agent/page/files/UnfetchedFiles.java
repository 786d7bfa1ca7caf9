package dev.porthole.agent.page.files;

import dev.porthole.agent.support.ChangeSignal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The downloads and recordings that nobody has fetched yet, and that would go with the pod. */
public final class UnfetchedFiles {
    private final Set<String> keys = ConcurrentHashMap.newKeySet();
    private final ChangeSignal changes;

    public UnfetchedFiles(ChangeSignal changes) {
        this.changes = changes;
    }

    public void add(String key) {
        if (keys.add(key)) {
            changes.signal();
        }
    }

    public void remove(String key) {
        if (keys.remove(key)) {
            changes.signal();
        }
    }

    public boolean any() {
        return !keys.isEmpty();
    }
}
