package dev.porthole.agent.security.egress;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Why the forwarder gave a page no connection. */
public final class ConnectFailure extends IOException {
    /** The rules, under the names that errors and metrics give them. */
    public enum Rule {
        UNASSIGNED("unassigned"),
        DENY_DOMAINS("denyDomains"),
        ALLOW_DOMAINS("allowDomains"),
        PRIVATE_NETWORKS("allowPrivateNetworks"),
        LOCAL("local");

        private final String label;

        Rule(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        ConnectFailure denies(String why) {
            return new ConnectFailure(this, "egress-denied by rule " + label + ": " + why);
        }
    }

    private final @Nullable Rule rule;
    private final String words;

    private ConnectFailure(@Nullable Rule rule, String words) {
        super(words);
        this.rule = rule;
        this.words = words;
    }

    static ConnectFailure notAllowedByPerson(String host) {
        return new ConnectFailure(
                Rule.ALLOW_DOMAINS,
                "egress-denied: the person has not allowed " + host
                        + " in Chrome's Porthole extension, or another of their extensions blocks it. Ask them to allow it, and try again");
    }

    static ConnectFailure because(String words) {
        return new ConnectFailure(null, words);
    }

    /** In the words that Chromium has for it when it connects by itself. */
    static ConnectFailure of(Throwable cause) {
        return switch (cause) {
            case ConnectFailure failure -> failure;
            case UnknownHostException _ -> because("net::ERR_NAME_NOT_RESOLVED");
            case SocketTimeoutException _ -> because("net::ERR_CONNECTION_TIMED_OUT");
            case NoRouteToHostException _ -> because("net::ERR_ADDRESS_UNREACHABLE");
            case ConnectException _ -> because("net::ERR_CONNECTION_REFUSED");
            default -> because("net::ERR_CONNECTION_FAILED");
        };
    }

    /** Null when no rule stood in the way. */
    public @Nullable Rule rule() {
        return rule;
    }

    public String words() {
        return words;
    }
}
