package dev.porthole.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.protocol.Grant;
import java.util.Locale;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** One line of the audit log. It names a token by an id, and holds nothing that a page or a person wrote. */
public final class Audit {
    private static final ScopedValue<Boolean> WRITING = ScopedValue.newInstance();

    private final LoggingEventBuilder line = LoggerFactory.getLogger("audit").atInfo();

    private Audit() {}

    public static void log(String event, UnaryOperator<Audit> fields) {
        ScopedValue.where(WRITING, true)
                .run(() -> fields.apply(new Audit()).line.log(event));
    }

    /** Whether what this thread logs just now is an audit line. */
    public static boolean isBeingWritten() {
        return WRITING.isBound();
    }

    @SuppressWarnings("CheckReturnValue")
    public Audit with(String name, @Nullable Object value) {
        if (value != null) {
            line.addKeyValue(
                    name, value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value);
        }
        return this;
    }

    public Audit token(String token, Grant grant) {
        return with("token", idOf(token, grant))
                .with("tokenName", grant.name())
                .with("scope", grant.scope())
                .with("tokenLane", grant.lane());
    }

    /** The session's own token gets no digest, since a person may have chosen one that can be guessed from it. */
    public static String idOf(String token, Grant grant) {
        if (grant.id() != null) {
            return grant.id();
        }
        return token.startsWith("ph1.")
                ? UUID.nameUUIDFromBytes(token.getBytes(UTF_8)).toString().substring(0, 8)
                : "root";
    }
}
