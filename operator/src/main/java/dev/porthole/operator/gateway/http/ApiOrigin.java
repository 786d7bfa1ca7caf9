package dev.porthole.operator.gateway.http;

import dev.porthole.common.ProblemKind;
import java.net.URI;

/** The origin of the gateway's own routes, and the addresses on it that others are told. */
public record ApiOrigin(URI url) {
    public static final String CALLBACK = "/auth/callback";

    /** As a browser writes it in the header Origin. */
    public String text() {
        return url.toString()
                .replaceFirst("/$", "")
                .replaceFirst("^(https:.*):443$", "$1")
                .replaceFirst("^(http:.*):80$", "$1");
    }

    /** Also the audience of the OAuth tokens that the route takes. */
    public String mcpUrl(String namespace) {
        return text() + "/v1/namespaces/" + namespace + "/mcp";
    }

    /** Sessions show other people's pages on a neighbouring origin, which cookies do not tell from this one. */
    public void refuseOthers(Exchange exchange) {
        String origin = exchange.header("Origin");
        String site = exchange.header("Sec-Fetch-Site");
        if ((origin != null && !origin.equals(text())) || (site != null && !site.matches("same-origin|none"))) {
            throw ProblemKind.FORBIDDEN.because(
                    "This route takes no request from a page of another origin than " + text() + ".");
        }
    }
}
