package dev.porthole.agent.cli;

import dev.porthole.common.ProblemKind;
import dev.porthole.protocol.Egress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The rules of an agent that runs by itself. In a pod they come with the assignment. */
final class EgressOptions {
    @Option(
            names = "--allow-domains",
            paramLabel = "LIST",
            split = ",",
            defaultValue = "${env:PORTHOLE_ALLOW_DOMAINS}",
            description =
                    "The only hosts that pages may reach, such as example.com,*.example.com (PORTHOLE_ALLOW_DOMAINS). Default: all.")
    @Nullable
    List<String> allowDomains;

    @Option(
            names = "--deny-domains",
            paramLabel = "LIST",
            split = ",",
            defaultValue = "${env:PORTHOLE_DENY_DOMAINS}",
            description = "Hosts that pages may not reach (PORTHOLE_DENY_DOMAINS).")
    @Nullable
    List<String> denyDomains;

    @Option(
            names = "--deny-private-networks",
            defaultValue = "${env:PORTHOLE_DENY_PRIVATE_NETWORKS:-false}",
            fallbackValue = "true",
            description = "Keep pages off this machine and private networks (PORTHOLE_DENY_PRIVATE_NETWORKS).")
    boolean denyPrivateNetworks;

    @Option(
            names = "--proxy",
            paramLabel = "URL",
            description =
                    "Send pages' traffic through this http:// proxy (PORTHOLE_PROXY). If it needs a login, set PORTHOLE_PROXY_USERNAME and PORTHOLE_PROXY_PASSWORD.")
    @Nullable
    String proxy = System.getenv("PORTHOLE_PROXY");

    /** Null when nothing is asked for, and Chromium can connect by itself. */
    @Nullable
    Egress rules() {
        String username = System.getenv("PORTHOLE_PROXY_USERNAME");
        String password = System.getenv("PORTHOLE_PROXY_PASSWORD");
        if (proxy != null && password != null && username == null) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "PORTHOLE_PROXY_PASSWORD needs PORTHOLE_PROXY_USERNAME. Set both, or neither.");
        }
        if (allowDomains == null && denyDomains == null && !denyPrivateNetworks && proxy == null) {
            return null;
        }
        return new Egress(
                stripped(allowDomains),
                stripped(denyDomains),
                !denyPrivateNetworks,
                proxy == null ? null : new Egress.Proxy(proxy, username, password));
    }

    private static List<String> stripped(@Nullable List<String> entries) {
        return entries == null ? List.of() : entries.stream().map(String::strip).toList();
    }
}
