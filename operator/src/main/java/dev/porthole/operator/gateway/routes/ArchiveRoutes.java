package dev.porthole.operator.gateway.routes;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerAudit;
import dev.porthole.operator.gateway.callers.Callers;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.tokens.TokenClient;
import dev.porthole.operator.gateway.tokens.TokenMessages;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The archive of sessions that have ended. The operator reads it, and checks the caller again. */
public record ArchiveRoutes(Callers callers, TokenClient operator) {
    private static final Pattern PATH =
            Pattern.compile("/v1/(?:namespaces/(%s)/)?archive(/.+?)?/?".formatted(SessionKey.NAME));

    /** False when the request is for another route. */
    public boolean serve(Exchange exchange) throws InterruptedException {
        Matcher path = PATH.matcher(exchange.path());
        if (!exchange.method().equals("GET") || !path.matches() || (path.group(1) == null && path.group(2) != null)) {
            return false;
        }
        Caller caller = callers.programOrPerson(exchange);
        String namespace = requireNonNullElse(path.group(1), "");
        String rest = requireNonNullElse(path.group(2), "");
        if (!namespace.isEmpty()) {
            callers.require("archive", caller, SessionKey.all(namespace), Right.CONNECT);
        }
        if (rest.matches("/[-0-9a-f]{36}(/.*)?")) {
            CallerAudit.allowed("archive", caller, new SessionKey(namespace, rest.substring(1, 37)));
        }
        operator.relay(
                new TokenMessages.ReadArchive(
                        caller.proof(),
                        namespace,
                        rest,
                        exchange.parameters("This route", "after", "limit", "lane", "seq")),
                exchange);
        return true;
    }
}
