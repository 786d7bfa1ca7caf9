/** The life of the browser: starting it, keeping it running, and stopping it in order. */
@NullMarked
package dev.porthole.agent.chromium;

import org.jspecify.annotations.NullMarked;
