/** A small client of the Chrome DevTools Protocol. */
@NullMarked
package dev.porthole.agent.chromium.cdp;

import org.jspecify.annotations.NullMarked;
