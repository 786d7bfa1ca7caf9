package dev.porthole.operator.cli;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.auth.Secret;
import dev.porthole.operator.archive.Archive;
import dev.porthole.operator.archive.Bucket;
import dev.porthole.operator.gateway.http.ApiOrigin;
import dev.porthole.operator.gateway.oidc.OidcOptions;
import dev.porthole.operator.gateway.oidc.ProviderClient;
import dev.porthole.operator.gateway.oidc.SignInCookies;
import dev.porthole.operator.gateway.oidc.SingleSignOn;
import dev.porthole.operator.kube.Authorities;
import dev.porthole.operator.notify.Webhook;
import dev.porthole.operator.notify.WebhookRules;
import dev.porthole.operator.notify.Webhooks;
import dev.porthole.operator.settings.Limits;
import dev.porthole.operator.settings.Settings;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.security.PrivateKey;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Wires up what the operator talks to beyond the cluster. Their secrets are in its environment, and in no ConfigMap. */
record Outside(Settings settings, Map<String, String> environment, Clock clock) {
    Optional<SingleSignOn> singleSignOn(PrivateKey key) {
        if (!(settings.gateway() instanceof Settings.Gateway(String url, Settings.Oidc oidc)) || oidc == null) {
            return Optional.empty();
        }
        OidcOptions options = new OidcOptions(
                oidc.issuer(), oidc.clientId(), oidc.usernameClaim(), oidc.groupsClaim(), oidc.prefix());
        return Optional.of(new SingleSignOn(
                options,
                secret("PORTHOLE_OIDC_CLIENT_SECRET").map(Secret::new).orElse(null),
                new ApiOrigin(URI.create(url)),
                new ProviderClient(oidc.issuer(), authorities()),
                new SignInCookies(key, options, clock)));
    }

    Optional<Archive> archive() {
        return Optional.ofNullable(settings.archive())
                .map(it -> new Archive(new Bucket(
                        new Bucket.Options(it.endpoint(), it.region(), it.bucket(), it.prefix()),
                        archiveKey("AWS_ACCESS_KEY_ID"),
                        archiveKey("AWS_SECRET_ACCESS_KEY"),
                        authorities())));
    }

    Webhooks webhooks(KubernetesClient client, MeterRegistry meters) {
        Limits limits = settings.limits();
        return new Webhooks(
                new Webhooks.Options(
                        secret("PORTHOLE_WEBHOOK_URL")
                                .map(url -> new Webhook(
                                        "The chart's webhook",
                                        url,
                                        environment.get("PORTHOLE_WEBHOOK_SIGNING_KEY"),
                                        true))
                                .orElse(null),
                        new WebhookRules(
                                limits.egress().denyDomains(),
                                limits.allowPrivateNetworks(),
                                requireNonNullElse(settings.deniedCidrs(), List.of()),
                                limits.egress().proxy()),
                        authorities(),
                        settings.gateway() == null ? null : settings.gateway().url()),
                Webhooks.secretsIn(client),
                meters,
                clock);
    }

    private Authorities authorities() {
        return new Authorities(settings.extraCertificates());
    }

    private String archiveKey(String name) {
        return secret("PORTHOLE_ARCHIVE_" + name)
                .orElseThrow(() -> new IllegalArgumentException(
                        "The Secret that archive.credentialsSecret names has an empty " + name + "."));
    }

    /** A value that is made from a file ends with a line break. */
    private Optional<String> secret(String variable) {
        return Optional.ofNullable(environment.get(variable)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
