package dev.porthole.common.net;

import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Egress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Domains such as {@code example.com}, which is that host alone, and {@code *.example.com}, which is all below it. */
public record DomainList(List<String> entries) {
    private static final Pattern ENTRY = Pattern.compile(Egress.DOMAIN);

    public static DomainList of(List<String> given) {
        return new DomainList(given.stream().map(DomainList::read).toList());
    }

    /** The first entry that covers the host. */
    public Optional<String> match(String host) {
        return entries.stream()
                .filter(entry -> entry.startsWith("*") ? host.endsWith(entry.substring(1)) : host.equals(entry))
                .findFirst();
    }

    private static String read(String entry) {
        if (entry.length() > Egress.MAX_DOMAIN_CHARS || !ENTRY.matcher(entry).matches()) {
            throw ProblemKind.INVALID_REQUEST.because("'" + entry + "' is no domain rule. Give a host such as"
                    + " example.com or *.example.com, in ASCII, with no scheme, port or path.");
        }
        return Host.parse(entry).map(Host::name).orElse(entry.toLowerCase(Locale.ROOT));
    }
}
