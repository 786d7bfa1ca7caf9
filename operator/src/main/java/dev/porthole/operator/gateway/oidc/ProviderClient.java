package dev.porthole.operator.gateway.oidc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.kube.Authorities;
import java.io.IOException;
import java.time.Duration;
import javax.net.ssl.SSLSocketFactory;

/** Reaches the identity provider. Nothing is asked of it at the start, so the operator runs while it is down. */
public final class ProviderClient {
    private static final int TIMEOUT_MILLIS = 4_000;
    private static final int MAX_KEY_BYTES = 256 << 10;

    record Discovery(OIDCProviderMetadata metadata, JWSKeySelector<SecurityContext> keys) {}

    private final String issuer;
    private final SSLSocketFactory tls;
    private final Cache<String, Discovery> discovered =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).build();

    public ProviderClient(String issuer, Authorities authorities) {
        this.issuer = issuer;
        this.tls = authorities.tls().getSocketFactory();
    }

    Discovery discovery() {
        return discovered.get(issuer, _ -> {
            try {
                OIDCProviderMetadata metadata = OIDCProviderMetadata.resolve(new Issuer(issuer), this::configure);
                var retriever = new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_KEY_BYTES, true, tls);
                return new Discovery(
                        metadata,
                        new JWSVerificationKeySelector<>(
                                JWSAlgorithm.Family.SIGNATURE,
                                JWKSourceBuilder.create(metadata.getJWKSetURI().toURL(), retriever)
                                        .refreshAheadCache(false)
                                        .build()));
            } catch (GeneralException | IOException e) {
                throw unavailable(e);
            }
        });
    }

    HTTPResponse send(HTTPRequest request) throws IOException {
        configure(request);
        return request.send();
    }

    Problem unavailable(Exception failure) {
        return ProblemKind.UNAVAILABLE.because(
                "The operator cannot use the identity provider at " + issuer + ": " + failure);
    }

    private void configure(HTTPRequest request) {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setSSLSocketFactory(tls);
    }
}
