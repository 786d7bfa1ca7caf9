package dev.porthole.agent.support.schema;

import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** A field of an answer whose null means something else than its absence. */
public record TextOrNull(@JsonValue @Nullable String text) {}
