package dev.porthole.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

/** The sections of a copy of login state. Each is gzipped JSON, and travels and is stored only when it has changed. */
public enum LoginsSection {
    /** The cookies, and the smallest of what sites store. */
    @JsonProperty("logins")
    LOGINS,
    /** The rest of what sites store. Only a large login state has it. */
    @JsonProperty("bulk")
    BULK,
    /** The session's open tabs, which are its own and reach no context. */
    @JsonProperty("tabs")
    TABS;

    /** What fits in a Secret, with room to spare. */
    public static final int PART_BYTES = 1_000_000;

    public static final int MAX_PARTS = 24;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** In an answer with a part of a copy, this header has {@code COUNT/REVISION} of the section, if the copy has it. */
    public String header() {
        return "Porthole-Section-" + label();
    }
}
