/** A tab's documents and elements, reached through code that runs in an isolated world of each frame. */
@NullMarked
package dev.porthole.agent.page.dom;

import org.jspecify.annotations.NullMarked;
