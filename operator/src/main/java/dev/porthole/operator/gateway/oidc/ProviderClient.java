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
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Reaches the identity provider. Nothing is asked of it at the start, so the operator runs while it is down. */
public final class ProviderClient {
    private static final int TIMEOUT_MILLIS = 4_000;
    private static final int MAX_KEY_BYTES = 256 << 10;

    record Discovery(OIDCProviderMetadata metadata, JWSKeySelector<SecurityContext> keys) {}

    private final String issuer;
    private final SSLSocketFactory tls;
    private final Cache<String, Discovery> discovered =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).build();

    /** @param authorities trusted beside the public ones, as DER in base64 */
    public ProviderClient(String issuer, List<String> authorities) throws GeneralSecurityException, IOException {
        this.issuer = issuer;
        this.tls = trusting(authorities);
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

    private static SSLSocketFactory trusting(List<String> authorities) throws GeneralSecurityException, IOException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init((KeyStore) null);
        List<Certificate> all =
                new ArrayList<>(List.of(((X509TrustManager) trust.getTrustManagers()[0]).getAcceptedIssuers()));
        for (String der : authorities) {
            all.add(CertificateFactory.getInstance("X.509")
                    .generateCertificate(
                            new ByteArrayInputStream(Base64.getDecoder().decode(der))));
        }
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : all) {
            store.setCertificateEntry("authority-" + store.size(), certificate);
        }
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context.getSocketFactory();
    }
}
