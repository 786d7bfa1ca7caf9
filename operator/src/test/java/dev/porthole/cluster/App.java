package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.Gzip;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.protocol.LoginsSection;
import java.io.IOException;
import java.util.Map;

/** The sample site's page that holds a login in a session cookie, in localStorage and in IndexedDB. */
final class App {
    static final String URL = "http://sample-site.default.svc/app";

    private App() {}

    /** The spec of a small session that starts on the page, with these fields too. */
    static String spec(String more) {
        return "{url: \"%s\", browser: {headless: true, width: 640, height: 480}, %s}".formatted(URL, more);
    }

    static void signIn(Session session, String user) throws Exception {
        session.execute("""
                fetch('/login', {method: 'POST', body: 'user=%s&password=open-sesame-42'}).then((it) => it.status)
                """.formatted(user));
        session.post("/navigate", Map.of("url", URL + "?" + user));
        Cluster.eventually().until(() -> !shown(session).endsWith(","));
        session.execute("document.querySelector('#keep').click()");
        assertSignedIn(session, user);
    }

    /** Loads nothing, so it shows what the page found when the session opened it. */
    static void assertSignedIn(Session session, String user) {
        Cluster.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(shown(session)).isEqualTo(String.join(",", user, user, user)));
    }

    /** The JSON in a Secret of login state; empty while it has none. */
    static String copyIn(Tenant tenant, String secret) throws IOException {
        byte[] gzip = LoginSecret.inline(
                        Cluster.CLIENT
                                .secrets()
                                .inNamespace(tenant.namespace())
                                .withName(secret)
                                .require(),
                        LoginsSection.LOGINS)
                .orElse(null);
        return gzip == null ? "" : Gzip.text(gzip);
    }

    private static String shown(Session session) throws Exception {
        return session.execute("[...document.querySelectorAll('strong')].map((it) => it.textContent).join()")
                .asText();
    }
}
