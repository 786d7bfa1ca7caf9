/** The operator's talk with the identity provider. */
@NullMarked
package dev.porthole.operator.gateway.oidc;

import org.jspecify.annotations.NullMarked;
