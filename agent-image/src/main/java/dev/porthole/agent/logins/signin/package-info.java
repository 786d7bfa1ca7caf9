/** Signs in with a stored credential, which no caller gets to read. */
@NullMarked
package dev.porthole.agent.logins.signin;

import org.jspecify.annotations.NullMarked;
