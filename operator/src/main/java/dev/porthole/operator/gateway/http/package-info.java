/** One request and its answer, as every part of the gateway handles them. */
@NullMarked
package dev.porthole.operator.gateway.http;

import org.jspecify.annotations.NullMarked;
