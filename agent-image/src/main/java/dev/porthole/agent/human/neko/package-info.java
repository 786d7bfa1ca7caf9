/** WebRTC video of the display, from a Neko server that only the agent talks to. */
@NullMarked
package dev.porthole.agent.human.neko;

import org.jspecify.annotations.NullMarked;
