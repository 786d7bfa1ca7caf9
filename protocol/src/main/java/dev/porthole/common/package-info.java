/** What the agent and the gateway do alike as servers: errors, logs and pages. */
@NullMarked
package dev.porthole.common;

import org.jspecify.annotations.NullMarked;
