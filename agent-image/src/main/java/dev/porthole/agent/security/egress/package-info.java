/** Where pages may connect, and the forwarder that holds them to it. */
@NullMarked
package dev.porthole.agent.security.egress;

import org.jspecify.annotations.NullMarked;
