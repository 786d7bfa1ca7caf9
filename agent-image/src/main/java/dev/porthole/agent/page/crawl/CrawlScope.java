package dev.porthole.agent.page.crawl;

import dev.porthole.agent.support.WebUrl;
import dev.porthole.common.ProblemKind;
import java.net.IDN;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hosts that a crawl may go to. */
public final class CrawlScope {
    private static final Pattern NAME =
            Pattern.compile("(?:\\*?\\.)?([^\\s/:@*?#\\[\\]]+|\\[[\\da-f:.]+])(?::(\\d{1,5}))?");

    private record Domain(String host, @Nullable String port) {
        boolean holds(WebUrl url) {
            return (url.host().equals(host) || url.host().endsWith("." + host))
                    && (port == null || Integer.parseInt(port) == url.port());
        }
    }

    private final List<Domain> allowed;

    private CrawlScope(List<Domain> allowed) {
        this.allowed = allowed;
    }

    public static CrawlScope of(List<String> names) {
        return new CrawlScope(names.stream().map(CrawlScope::parse).toList());
    }

    /** These domains, or the URL's host if there are none. */
    CrawlScope orHostOf(String url) {
        return WebUrl.parse(url)
                .filter(_ -> allowed.isEmpty())
                .map(it -> new CrawlScope(List.of(new Domain(it.host(), null))))
                .orElse(this);
    }

    boolean allow(String url) {
        return url.startsWith("http")
                && WebUrl.parse(url)
                        .filter(it -> allowed.stream().anyMatch(domain -> domain.holds(it)))
                        .isPresent();
    }

    private static Domain parse(String name) {
        Matcher parts = NAME.matcher(name.strip().toLowerCase(Locale.ROOT));
        try {
            if (parts.matches()) {
                return new Domain(IDN.toASCII(parts.group(1)), parts.group(2));
            }
        } catch (IllegalArgumentException notAHost) {
            // Refused below, like any other name that is not a host's.
        }
        throw ProblemKind.INVALID_REQUEST.because(
                "Field 'allowedDomains' takes hosts such as example.com, and '" + name + "' is not one.");
    }
}
