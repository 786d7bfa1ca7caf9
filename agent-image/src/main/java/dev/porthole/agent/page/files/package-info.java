/** Files that callers stage for uploads, and files that pages download. */
@NullMarked
package dev.porthole.agent.page.files;

import org.jspecify.annotations.NullMarked;
