package dev.porthole.agent.security.egress;

import dev.porthole.agent.support.WebUrl;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Why each host and port last got no connection. Chromium passes on nothing that a proxy says when it refuses a tunnel,
 * so its error is matched with the cause here.
 */
public final class ConnectFailures {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectFailures.class);
    private static final int MAX_KEPT = 512;
    public static final String SIGN_IN_WANTED = "net::ERR_INVALID_AUTH_CREDENTIALS";

    /** What Chromium makes of a refused tunnel, and of a request that the forwarder hung up on. */
    private static final Pattern SYMPTOM =
            Pattern.compile("ERR_TUNNEL_CONNECTION_FAILED|ERR_EMPTY_RESPONSE|tunnel via proxy server failed");

    private static final Pattern FILE = Pattern.compile("(?i)(view-source:)*file:");

    private final LinkedHashMap<String, ConnectFailure> last = new LinkedHashMap<>();
    private final Map<ConnectFailure.Rule, Long> denials = new ConcurrentHashMap<>();
    private final boolean inPod;
    private final boolean inOwnChrome;

    /** @param inOwnChrome whether the extension blocks the sites that the person has not allowed */
    public ConnectFailures(boolean inPod, boolean inOwnChrome) {
        this.inPod = inPod;
        this.inOwnChrome = inOwnChrome;
    }

    /** Files never pass the forwarder. The image's policy blocks them too, for CDP clients. */
    public Optional<ConnectFailure> ofScheme(String url) {
        // Chromium drops tabs and line breaks from a URL before it reads it.
        if (!inPod || !FILE.matcher(url.replaceAll("[\\x00-\\x20]", "")).lookingAt()) {
            return Optional.empty();
        }
        denials.merge(ConnectFailure.Rule.LOCAL, 1L, Long::sum);
        return Optional.of(ConnectFailure.Rule.LOCAL.denies("the pod's files are always denied"));
    }

    /** The cause behind the browser's error for that URL, if the forwarder was it. */
    public synchronized Optional<ConnectFailure> behind(String url, String error) {
        if (inOwnChrome && error.equals("net::ERR_BLOCKED_BY_CLIENT")) {
            return WebUrl.parse(url).map(parts -> ConnectFailure.notAllowedByPerson(parts.host()));
        }
        if (last.isEmpty() || !SYMPTOM.matcher(error).find()) {
            return Optional.empty();
        }
        return WebUrl.parse(url).map(parts -> last.get(key(parts.host(), parts.port())));
    }

    /** The error, or its cause where that says more. */
    public String explain(String url, String error) {
        return behind(url, error).map(ConnectFailure::words).orElse(error);
    }

    /** The same for a page that could not be opened, with what to do where the error has a cure. */
    public String explainWithCure(String url, String error) {
        if (error.equals(SIGN_IN_WANTED)) {
            return error
                    + ". The site wants a sign-in, by HTTP authentication (401). Answer its auth dialog, or ask a person to";
        }
        if (error.equals("net::ERR_CERT_AUTHORITY_INVALID")) {
            return error
                    + ". The browser does not trust whoever signed the site's certificate. To trust that authority, add it to "
                    + (inPod ? "the chart's extraCaBundle" : "Chromium's certificate store, with certutil");
        }
        return error.startsWith("net::ERR_CERT_")
                ? error
                        + ". The site's certificate is not valid for this name or date. Use the name that it was issued for, or have the site renew it"
                : explain(url, error);
    }

    public long denials(ConnectFailure.Rule rule) {
        return denials.getOrDefault(rule, 0L);
    }

    void failed(String host, int port, ConnectFailure failure) {
        ConnectFailure before;
        synchronized (this) {
            before = last.remove(key(host, port));
            last.put(key(host, port), failure);
            if (last.size() > MAX_KEPT) {
                last.pollFirstEntry();
            }
        }
        if (failure.rule() != null) {
            denials.merge(failure.rule(), 1L, Long::sum);
            if (before == null || before.rule() != failure.rule()) {
                LOG.info("{}", failure.words());
            }
        }
    }

    synchronized void reached(String host, int port) {
        last.remove(key(host, port));
    }

    private static String key(String host, int port) {
        return host.toLowerCase(Locale.ROOT).replace("[", "").replace("]", "") + " " + port;
    }
}
