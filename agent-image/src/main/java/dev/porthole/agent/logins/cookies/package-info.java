/** The browser's cookies, which all lanes share. */
@NullMarked
package dev.porthole.agent.logins.cookies;

import org.jspecify.annotations.NullMarked;
