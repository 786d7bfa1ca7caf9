package dev.porthole.agent.page.input;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;

public enum Modifier {
    @JsonProperty("Alt")
    ALT(1),
    @JsonProperty("Control")
    CONTROL(2),
    @JsonProperty("Meta")
    META(4),
    @JsonProperty("Shift")
    SHIFT(8);

    private final int bit;

    Modifier(int bit) {
        this.bit = bit;
    }

    /** As CDP takes them. */
    static int bits(Collection<Modifier> held) {
        return held.stream().mapToInt(modifier -> modifier.bit).reduce(0, (a, b) -> a | b);
    }

    static Optional<Modifier> of(Key key) {
        return Arrays.stream(values())
                .filter(modifier -> modifier.key().value().equals(key.value()))
                .findFirst();
    }

    Key key() {
        return Key.named(name()).orElseThrow();
    }
}
