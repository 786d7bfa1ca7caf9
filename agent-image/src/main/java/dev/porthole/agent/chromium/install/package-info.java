/** What the machine needs for a browser: checking it, and installing it. */
@NullMarked
package dev.porthole.agent.chromium.install;

import org.jspecify.annotations.NullMarked;
