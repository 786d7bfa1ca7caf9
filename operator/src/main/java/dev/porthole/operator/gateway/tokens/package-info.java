/** Who a caller is, and the operator's service that makes and checks a session's tokens. */
@NullMarked
package dev.porthole.operator.gateway.tokens;

import org.jspecify.annotations.NullMarked;
