/** The declarations of the agent's operations, with their requests and answers. */
@NullMarked
package dev.porthole.agent.api.operations;

import org.jspecify.annotations.NullMarked;
