package dev.porthole.common;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.KeyValuePair;
import org.slf4j.event.Level;
import org.slf4j.event.LoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.simple.SimpleLogger;
import org.slf4j.simple.SimpleLoggerFactory;
import org.slf4j.simple.SimpleServiceProvider;
import org.slf4j.spi.LoggingEventAware;

/** SLF4J's simple logger, with its levels and settings, writing one JSON object a line. */
public final class JsonLogs extends SimpleServiceProvider {
    private final ILoggerFactory loggers = new SimpleLoggerFactory() {
        @Override
        protected Logger createLogger(String name) {
            return new JsonLogger(name);
        }
    };

    /** Has an effect only before the first logger is made. */
    public static void install() {
        System.setProperty("slf4j.provider", JsonLogs.class.getName());
        System.setProperty("slf4j.internal.verbosity", "WARN");
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return loggers;
    }

    private static final class JsonLogger extends SimpleLogger implements LoggingEventAware {
        JsonLogger(String name) {
            super(name);
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                String pattern,
                Object @Nullable [] arguments,
                @Nullable Throwable failure) {
            write(level, MessageFormatter.basicArrayFormat(pattern, arguments), List.of(), failure);
        }

        @Override
        public void log(LoggingEvent event) {
            write(
                    event.getLevel(),
                    MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()),
                    requireNonNullElse(event.getKeyValuePairs(), List.of()),
                    event.getThrowable());
        }

        private void write(Level level, String message, List<KeyValuePair> fields, @Nullable Throwable failure) {
            ObjectNode line = JsonNodeFactory.instance
                    .objectNode()
                    .put("time", Instant.now().toString())
                    .put("level", level.name().toLowerCase(Locale.ROOT))
                    .put("logger", name)
                    .put("message", message);
            fields.forEach(field -> line.put(field.key, String.valueOf(field.value)));
            if (failure != null) {
                StringWriter trace = new StringWriter();
                failure.printStackTrace(new PrintWriter(trace));
                line.put("error", trace.toString());
            }
            System.err.println(line.toString());
        }
    }
}
