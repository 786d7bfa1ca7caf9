/** The agent's HTTP and WebSocket server. */
@NullMarked
package dev.porthole.agent.api.http;

import org.jspecify.annotations.NullMarked;
