/** Acting on a page as a person would: real input, aimed at what is visible, and checked afterwards. */
@NullMarked
package dev.porthole.agent.page.input;

import org.jspecify.annotations.NullMarked;
