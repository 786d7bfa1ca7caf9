package dev.porthole.common.net;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A host in the one spelling that rules are compared with.
 *
 * @param name in lower case and without a last dot; an address in its usual form
 * @param known its addresses, where no name server has a say in them
 */
public record Host(String name, List<InetAddress> known) {
    private static final Pattern NAME = Pattern.compile("[a-z0-9_-]+(\\.[a-z0-9_-]+)*");

    /** As in a browser, a host that ends in a number is an IPv4 address or nothing. */
    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(.*\\.)?(\\d+|0x[0-9a-f]*)");

    private static final List<InetAddress> LOOPBACK =
            List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1"));

    /** Empty for text that is neither a name nor an address. */
    public static Optional<Host> parse(String text) {
        if (text.length() > 254 || text.chars().anyMatch(it -> it > '~' || it == '%')) {
            return Optional.empty();
        }
        String name = text.toLowerCase(Locale.ROOT).replaceFirst("\\.\\z", "");
        try {
            if (name.contains(":")) {
                return Optional.of(of(InetAddress.ofLiteral(name)));
            }
            if (!NAME.matcher(name).matches()) {
                return Optional.empty();
            }
            if (ENDS_IN_NUMBER.matcher(name).matches()) {
                return Optional.of(of(Inet4Address.ofPosixLiteral(name)));
            }
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
        return Optional.of(new Host(name, ("." + name).endsWith(".localhost") ? LOOPBACK : List.of()));
    }

    private static Host of(InetAddress address) {
        return new Host(address.getHostAddress(), List.of(address));
    }
}
