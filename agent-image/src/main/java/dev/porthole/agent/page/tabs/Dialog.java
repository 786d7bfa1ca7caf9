package dev.porthole.agent.page.tabs;

import dev.porthole.agent.support.schema.Doc;
import org.jspecify.annotations.Nullable;

/** A JavaScript dialog that is holding its tab up. */
public record Dialog(
        @Doc("alert, confirm, prompt or beforeunload.") String type,
        String message,
        @Doc("A prompt's suggested answer.") @Nullable String defaultText) {}
