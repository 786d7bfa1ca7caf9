/** Who has each lane: its agent, or a person. */
@NullMarked
package dev.porthole.agent.human.handoff;

import org.jspecify.annotations.NullMarked;
