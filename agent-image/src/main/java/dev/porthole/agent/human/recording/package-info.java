/** Videos of the display. */
@NullMarked
package dev.porthole.agent.human.recording;

import org.jspecify.annotations.NullMarked;
