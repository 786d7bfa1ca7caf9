package dev.porthole.operator.gateway.callers;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import dev.porthole.operator.gateway.http.GatewayOptions;
import java.text.ParseException;
import java.util.Optional;

/** Lets requests in to the gateway's own routes. Each route takes its own kinds of proof. */
public record Callers(GatewayOptions options, CallerReviews reviews) {
    public static final String COOKIE = "__Host-porthole";

    /** For a route that people use too. */
    public Caller programOrPerson(Exchange exchange) {
        return identify(exchange, header(exchange).or(() -> cookie(exchange)));
    }

    /** For a socket, whose clients often take nothing but a URL. */
    public Caller programByUrl(Exchange exchange) {
        return identify(
                exchange,
                header(exchange)
                        .or(() -> Optional.ofNullable(exchange.query().getValue("token"))
                                .filter(token -> !token.isEmpty())
                                .map(token -> new Proof(Proof.Kind.KUBERNETES_IN_URL, token))));
    }

    public Caller mcpHost(Exchange exchange, String namespace) {
        return identify(
                exchange,
                header(exchange)
                        .map(proof -> claimsToBeFor(namespace, proof.token())
                                ? new Proof(Proof.Kind.OAUTH, proof.token(), namespace)
                                : proof));
    }

    public void require(String action, Caller caller, SessionKey key, Right... rights) {
        reviews.lacking(caller, key, rights).ifPresent(right -> {
            CallerAudit.denied(action, caller, key.toString());
            throw right.refusedTo(caller, key.namespace());
        });
        options.requireWatched(key.namespace());
    }

    public boolean allows(Caller caller, SessionKey key, Right... rights) {
        return reviews.lacking(caller, key, rights).isEmpty();
    }

    private Caller identify(Exchange exchange, Optional<Proof> proof) {
        return reviews.identify(
                proof.orElseThrow(() ->
                        ProblemKind.UNAUTHORIZED.because("Send a Kubernetes token as 'Authorization: Bearer TOKEN'"
                                + (options.issuer() == null ? "" : ", or sign in")
                                + ". Only connect also takes ?token=.")),
                exchange.source());
    }

    private static Optional<Proof> header(Exchange exchange) {
        return exchange.bearer()
                .filter(token -> !token.isEmpty())
                .map(token -> new Proof(Proof.Kind.KUBERNETES, token));
    }

    private Optional<Proof> cookie(Exchange exchange) {
        Optional<String> cookie = exchange.cookie(COOKIE).filter(_ -> options.issuer() != null);
        if (cookie.isPresent()) {
            options.api().refuseOthers(exchange);
            if (!exchange.method().equals("GET") && exchange.header("Origin") == null) {
                throw ProblemKind.FORBIDDEN.because(
                        "A change that is made with the sign-in's cookie needs the header Origin.");
            }
        }
        return cookie.map(value -> new Proof(Proof.Kind.SIGN_IN, value));
    }

    /** This only chooses who checks the token. The issuer may be Kubernetes' own too, so the audience decides. */
    private boolean claimsToBeFor(String namespace, String token) {
        try {
            JWTClaimsSet claims = SignedJWT.parse(token).getJWTClaimsSet();
            return options.issuer() != null
                    && options.issuer().equals(claims.getIssuer())
                    && claims.getAudience().contains(options.api().mcpUrl(namespace));
        } catch (ParseException other) {
            return false;
        }
    }
}
