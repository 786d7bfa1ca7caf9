package dev.porthole.agent.logins.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.agent.support.WebUrl;
import dev.porthole.protocol.SiteCredential;
import java.net.URLEncoder;
import java.util.Optional;

/** Finds a password on its way to where it must not go. A form's action does not show a redirect, or what a script makes of it. */
final class StrayPassword {
    private StrayPassword() {}

    /** Why the browser must not ask for that document. */
    static Optional<String> in(SiteCredential credential, String url, String body) {
        String password = credential.password();
        if (password == null) {
            return Optional.empty();
        }
        if (has(url.replaceFirst("^[^?]*\\??", ""), password)) {
            return Optional.of("The form would put the password into an address, which histories and logs keep.");
        }
        String origin = WebUrl.originOf(url);
        return !credential.origins().has(origin) && (has(body, password) || body.contains("\r\n" + password + "\r\n"))
                ? Optional.of("The site passes the password on to " + credential.unlisted(origin))
                : Optional.empty();
    }

    private static boolean has(String form, String value) {
        return (form + "&").contains("=" + URLEncoder.encode(value, UTF_8) + "&");
    }
}
