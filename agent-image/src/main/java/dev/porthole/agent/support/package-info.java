/** What knows no browser: time limits, waiting, folders, and whether the session is in use. */
@NullMarked
package dev.porthole.agent.support;

import org.jspecify.annotations.NullMarked;
