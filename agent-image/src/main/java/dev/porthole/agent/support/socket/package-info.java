/** WebSockets at the level of frames, where the reader decides when the next one is read. */
@NullMarked
package dev.porthole.agent.support.socket;

import org.jspecify.annotations.NullMarked;
