/** Who may do what, and what stays hidden. This package checks tokens. */
@NullMarked
package dev.porthole.agent.security;

import org.jspecify.annotations.NullMarked;
