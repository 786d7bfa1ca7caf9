package dev.porthole.agent.page.tabs;

import dev.porthole.agent.support.schema.Doc;
import org.jspecify.annotations.Nullable;

/** A JavaScript dialog that is holding its tab up, or a site's request for HTTP authentication, which holds nothing up. */
public record Dialog(
        @Doc("alert, confirm, prompt, beforeunload, or auth for HTTP authentication.")
        String type,

        String message,
        @Doc("A prompt's suggested answer.") @Nullable String defaultText) {}
