/** The profiles of a person's own Chrome, which reach the agent through its extension. */
@NullMarked
package dev.porthole.agent.chromium.extension;

import org.jspecify.annotations.NullMarked;
