package dev.porthole.agent.human.neko;

import java.util.Map;

/**
 * The two kinds of Neko session. Whoever has both a WebRTC connection and the right to host can send keys past the
 * agent, straight to the display, where they open developer tools and file URLs. So no session has both.
 */
enum NekoRole {
    WATCHER("user"),
    POINTER("admin");

    private final String account;

    NekoRole(String account) {
        this.account = account;
    }

    /** Which of the two accounts of Neko's multiuser provider it takes. Neither gets an administrator's rights. */
    String account() {
        return account;
    }

    Map<String, Boolean> profile() {
        return Map.of(
                "can_login", true,
                "can_connect", true,
                "can_watch", this == WATCHER,
                "can_host", this == POINTER,
                "is_admin", false,
                "can_share_media", false,
                "can_access_clipboard", false,
                "sends_inactive_cursor", false,
                "can_see_inactive_cursors", false);
    }
}
