/** Passes requests and sockets on to a session's pod. */
@NullMarked
package dev.porthole.operator.gateway.proxy;

import org.jspecify.annotations.NullMarked;
