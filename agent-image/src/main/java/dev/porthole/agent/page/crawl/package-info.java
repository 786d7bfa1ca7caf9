/** Reading a site page by page, in tabs that no lane sees. */
@NullMarked
package dev.porthole.agent.page.crawl;

import org.jspecify.annotations.NullMarked;
