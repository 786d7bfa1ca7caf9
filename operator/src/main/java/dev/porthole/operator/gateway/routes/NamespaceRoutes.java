package dev.porthole.operator.gateway.routes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.gateway.callers.Caller;
import dev.porthole.operator.gateway.callers.CallerAudit;
import dev.porthole.operator.gateway.callers.Callers;
import dev.porthole.operator.gateway.callers.Right;
import dev.porthole.operator.gateway.directory.SessionEntry;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.gateway.proxy.PodProxy;
import dev.porthole.operator.gateway.proxy.PodRequest;
import dev.porthole.operator.gateway.proxy.ReadyWaiter;
import dev.porthole.operator.gateway.sessions.SessionClient;
import dev.porthole.operator.gateway.sessions.SessionMaker;
import dev.porthole.operator.gateway.tokens.TokenClient;
import dev.porthole.operator.gateway.tokens.TokenMessages;
import dev.porthole.operator.kube.Labels;
import dev.porthole.protocol.Wire;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /v1/namespaces/{namespace}}, which allow a caller what RBAC allows it. */
public record NamespaceRoutes(
        Callers callers,
        SessionClient sessions,
        SessionMaker maker,
        ReadyWaiter waiter,
        ConnectRoute connect,
        PodProxy proxy,
        TokenClient operator) {
    /** With the 10 s for which RBAC's answers are remembered, a view ends within a minute of its person's role. */
    private static final Duration LONGEST_TAKEOVER = Duration.ofSeconds(45);

    /** A command is read before RBAC can be asked about its profile, and every pod of the cluster has a valid token. */
    private static final int STRANGERS_BODY_BYTES = 64 << 10;

    private static final Pattern PATH =
            Pattern.compile("/v1/namespaces/(%1$s)/(sessions|command|connect|connect/json/version)(?:/(%1$s))?/?"
                    .formatted(SessionKey.NAME));

    /** As the agent's {@code /command} answers a failure. */
    private record Failure(boolean ok, Problem.Body error) {}

    /** False when the request is for another route. */
    public boolean serve(Exchange exchange) throws InterruptedException {
        Matcher path = PATH.matcher(exchange.path());
        if (!path.matches()) {
            return false;
        }
        String namespace = path.group(1);
        String name = requireNonNullElse(path.group(3), "");
        switch (exchange.method() + " " + path.group(2) + (name.isEmpty() ? "" : "/{name}")) {
            case "POST sessions" -> create(exchange, namespace);
            case "GET sessions" -> list(exchange, namespace);
            case "GET sessions/{name}" -> get(exchange, new SessionKey(namespace, name));
            case "DELETE sessions/{name}" -> delete(exchange, new SessionKey(namespace, name));
            case "POST command" -> command(exchange, namespace);
            case "GET connect" -> connect.open(exchange, namespace, mayConnect(exchange, namespace));
            case "GET connect/json/version" -> {
                mayConnect(exchange, namespace);
                connect.describe(exchange, namespace);
            }
            default -> throw exchange.noSuchRoute();
        }
        return true;
    }

    private void create(Exchange exchange, String namespace) throws InterruptedException {
        Caller caller = callers.programOrPerson(exchange);
        callers.require("create", caller, SessionKey.all(namespace), Right.CREATE, Right.CONNECT);
        ObjectNode body = exchange.json(Exchange.MAX_BODY_BYTES);
        Optional<String> chosen = takeName(body, "name");
        SessionKey key = chosen.map(name -> new SessionKey(namespace, name))
                .orElseGet(() -> SessionClient.newKey(namespace, "session"));
        JsonNode given = body.hasNonNull("spec") ? body.get("spec") : body.objectNode();
        if (!(given instanceof ObjectNode spec)) {
            throw ProblemKind.INVALID_REQUEST.because("Field 'spec' must be an object.");
        }
        body.remove("spec");
        String wait = body.hasNonNull("wait")
                ? body.get("wait").toString()
                : exchange.parameters("This route", "wait").get("wait");
        body.remove("wait");
        if (!body.isEmpty()) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Unknown field '" + body.fieldNames().next() + "'. This route takes name, spec and wait.");
        }
        // A caller who chose the name can come back for the session.
        Patience patience = Patience.of(wait, Patience.START, () -> chosen.isEmpty() && exchange.callerLeft());
        BrowserSession made = maker.make(key, spec, Map.of(Labels.CREATED_BY, caller.name()), patience);
        CallerAudit.allowed("create", caller, key);
        SessionEntry entry;
        TokenMessages.Issued issued;
        try {
            entry = waiter.started(made, patience);
            issued = issue(caller, Right.CONNECT, made, TokenMessages.LONGEST_LIFE, null);
        } catch (Problem problem) {
            // The caller never had it, and may not even know its name.
            sessions.withdraw(made);
            throw problem.and("The session has been deleted.");
        }
        exchange.answer(201, SessionSummary.of(entry.session(), issued));
    }

    private void list(Exchange exchange, String namespace) {
        callers.require("list", callers.programOrPerson(exchange), SessionKey.all(namespace), Right.LIST);
        List<SessionSummary> all = sessions.list(namespace).stream()
                .map(session -> SessionSummary.of(session, null))
                .toList();
        exchange.answer(200, Map.of("sessions", all));
    }

    private void get(Exchange exchange, SessionKey key) {
        Caller caller = callers.programOrPerson(exchange);
        Optional<Right> access = callers.allows(caller, key, Right.GET, Right.CONNECT)
                ? Optional.of(Right.CONNECT)
                : Optional.of(Right.TAKEOVER).filter(right -> callers.allows(caller, key, right));
        callers.require("get", caller, key, access.orElse(Right.GET));
        Duration life = lifeOf(exchange.queryOf("This route", "ttlSeconds", "tokenId"));
        BrowserSession session = sessions.get(key);
        TokenMessages.Issued issued = null;
        if (access.isPresent()
                && session.status().secretName() != null
                && !session.status().because(Reason.EXPIRED)) {
            issued = issue(
                    caller,
                    access.get(),
                    session,
                    access.get() == Right.TAKEOVER ? Collections.min(List.of(life, LONGEST_TAKEOVER)) : life,
                    exchange.query().getValue("tokenId"));
            CallerAudit.allowed("get", caller, key);
        }
        exchange.answer(200, SessionSummary.of(session, issued));
    }

    private TokenMessages.Issued issue(
            Caller caller, Right right, BrowserSession session, Duration life, @Nullable String renewing) {
        TokenMessages.Issued issued = operator.issue(caller, right, session, life, renewing);
        if (!issued.id().equals(renewing)) {
            CallerAudit.issued(caller, SessionKey.of(session), issued.id());
        }
        return issued;
    }

    private static Duration lifeOf(Fields query) {
        long most = TokenMessages.LONGEST_LIFE.toSeconds();
        String given = requireNonNullElse(query.getValue("ttlSeconds"), String.valueOf(most));
        if (!given.matches("[1-9]\\d{0,8}") || Long.parseLong(given) > most) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field 'ttlSeconds' must be a whole number from 1 to " + most + ".");
        }
        return Duration.ofSeconds(Long.parseLong(given));
    }

    private void delete(Exchange exchange, SessionKey key) {
        Caller caller = callers.programOrPerson(exchange);
        callers.require("delete", caller, key, Right.DELETE);
        if (!sessions.delete(key)) {
            throw key.notFound();
        }
        CallerAudit.allowed("delete", caller, key);
        exchange.answer(200, Map.of("ok", true));
    }

    private void command(Exchange exchange, String namespace) throws InterruptedException {
        Caller caller = callers.programOrPerson(exchange);
        boolean mayDriveAll = callers.allows(caller, SessionKey.all(namespace), Right.CONNECT);
        ObjectNode body = exchange.json(mayDriveAll ? Exchange.MAX_BODY_BYTES : STRANGERS_BODY_BYTES);
        SessionKey key = new SessionKey(namespace, takeName(body, "profile").orElse("default"));
        callers.require("command", caller, key, Right.GET, Right.CONNECT);
        CallerAudit.allowed("command", caller, key);
        try {
            SessionEntry entry = waiter.serving(waiter.find(key));
            String token = operator.issue(caller, Right.CONNECT, entry.session(), TokenClient.BRIEF, null)
                    .strongest();
            proxy.forward(exchange, PodRequest.own(entry, token, "/command", ByteBuffer.wrap(Wire.write(body))));
        } catch (Problem problem) {
            exchange.answer(problem.body().status(), new Failure(false, problem.body()));
        }
    }

    private Caller mayConnect(Exchange exchange, String namespace) {
        Caller caller = callers.programByUrl(exchange);
        callers.require("connect", caller, SessionKey.all(namespace), Right.CREATE, Right.CONNECT);
        return caller;
    }

    private static Optional<String> takeName(ObjectNode body, String field) {
        JsonNode name = body.remove(field);
        if (name == null || name.isNull()) {
            return Optional.empty();
        }
        if (!name.isTextual() || !name.asText().matches(SessionKey.NAME)) {
            throw ProblemKind.INVALID_REQUEST.because(
                    "Field '" + field + "' must be a session's name: lower-case letters, digits, '-' and '.'.");
        }
        return Optional.of(name.asText());
    }
}
