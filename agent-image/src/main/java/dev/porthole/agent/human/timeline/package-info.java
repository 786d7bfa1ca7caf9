/** The record of what happened in a session. */
@NullMarked
package dev.porthole.agent.human.timeline;

import org.jspecify.annotations.NullMarked;
