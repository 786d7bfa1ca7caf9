/** Getting things out of a page. */
@NullMarked
package dev.porthole.agent.page.read;

import org.jspecify.annotations.NullMarked;
