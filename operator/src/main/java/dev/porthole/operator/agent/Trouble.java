package dev.porthole.operator.agent;

import io.micrometer.core.instrument.Counter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Why a store or a webhook last failed for one session, for its condition and the metric. */
final class Trouble {
    private final Counter failures;
    private final Runnable onChange;
    private volatile @Nullable String cause;

    Trouble(Counter failures, Runnable onChange) {
        this.failures = failures;
        this.onChange = onChange;
    }

    @Nullable
    String cause() {
        return cause;
    }

    void began(String why) {
        failures.increment();
        show(why + " The operator tries again.");
    }

    void ended() {
        show(null);
    }

    private void show(@Nullable String next) {
        if (!Objects.equals(cause, next)) {
            cause = next;
            onChange.run();
        }
    }
}
