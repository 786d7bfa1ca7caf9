/** Tabs, their lanes and frames, and moving them from page to page. */
@NullMarked
package dev.porthole.agent.page.tabs;

import org.jspecify.annotations.NullMarked;
