/** The computer-use tools of model vendors, on one tab: their actions go in, and a picture comes out. */
@NullMarked
package dev.porthole.agent.page.computer;

import org.jspecify.annotations.NullMarked;
