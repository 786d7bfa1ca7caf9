/** Makes and ends sessions for callers. */
@NullMarked
package dev.porthole.operator.gateway.sessions;

import org.jspecify.annotations.NullMarked;
