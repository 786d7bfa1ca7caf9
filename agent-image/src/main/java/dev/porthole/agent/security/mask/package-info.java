/** What people typed into secret fields, and how it is kept out of text. */
@NullMarked
package dev.porthole.agent.security.mask;

import org.jspecify.annotations.NullMarked;
