package dev.porthole.operator.gateway.callers;

import static java.util.Objects.requireNonNull;

import dev.porthole.common.Problem;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result or a problem, for where both are kept or counted. */
public record Outcome<T>(@Nullable T value, @Nullable Problem problem) {
    public static <T> Outcome<T> of(Supplier<T> work) {
        try {
            return new Outcome<>(work.get(), null);
        } catch (Problem problem) {
            return new Outcome<>(null, problem);
        }
    }

    public boolean succeeded() {
        return problem == null;
    }

    public T orThrow() {
        if (problem != null) {
            throw problem;
        }
        return requireNonNull(value);
    }
}
