package dev.porthole.agent.security.mask;

import java.io.PrintStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The agent's own log, whose lines may quote a page. */
public final class MaskedLog extends PrintStream {
    private final Supplier<Mask> mask;

    public MaskedLog(PrintStream log, Supplier<Mask> mask) {
        super(log, true, log.charset());
        this.mask = mask;
    }

    /** Every {@code println} of text, and so every line of a stack trace, comes through here. */
    @Override
    public void print(@Nullable String text) {
        super.print(mask.get().apply(String.valueOf(text)));
    }
}
