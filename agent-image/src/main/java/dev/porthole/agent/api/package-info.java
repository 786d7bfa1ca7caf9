/** How an operation is declared and run. Every way into the agent goes through here. */
@NullMarked
package dev.porthole.agent.api;

import org.jspecify.annotations.NullMarked;
