/** Reading web addresses. */
@NullMarked
package dev.porthole.agent.url;

import org.jspecify.annotations.NullMarked;
