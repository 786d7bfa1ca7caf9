/** What the gateway's watches know of sessions and their pods. */
@NullMarked
package dev.porthole.operator.gateway.directory;

import org.jspecify.annotations.NullMarked;
