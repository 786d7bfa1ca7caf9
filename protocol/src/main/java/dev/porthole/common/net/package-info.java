/** Hosts and addresses, as the agent's and the operator's egress rules judge them. */
@NullMarked
package dev.porthole.common.net;

import org.jspecify.annotations.NullMarked;
