/** What pages have logged and fetched, by lane. */
@NullMarked
package dev.porthole.agent.page.logs;

import org.jspecify.annotations.NullMarked;
