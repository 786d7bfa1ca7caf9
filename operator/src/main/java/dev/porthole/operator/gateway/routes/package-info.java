/** The gateway's own routes, which serve a Kubernetes identity. */
@NullMarked
package dev.porthole.operator.gateway.routes;

import org.jspecify.annotations.NullMarked;
