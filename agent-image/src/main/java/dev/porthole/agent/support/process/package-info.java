/** Finding, starting and ending other programs. */
@NullMarked
package dev.porthole.agent.support.process;

import org.jspecify.annotations.NullMarked;
