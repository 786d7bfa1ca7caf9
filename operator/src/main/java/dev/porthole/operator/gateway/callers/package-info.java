/** Who a caller is, and what RBAC allows it. */
@NullMarked
package dev.porthole.operator.gateway.callers;

import org.jspecify.annotations.NullMarked;
