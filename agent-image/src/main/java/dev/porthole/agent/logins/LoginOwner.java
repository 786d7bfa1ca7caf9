package dev.porthole.agent.logins;

import org.jspecify.annotations.Nullable;

/** The UIDs of the session and the pod that save a login state. Outside a cluster there are none. */
record LoginOwner(@Nullable String session, @Nullable String pod) {
    static final LoginOwner NOBODY = new LoginOwner(null, null);
}
