package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.EgressSpec;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.SecretData;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.settings.Limits;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.Egress;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a session's agent is given. They are never more than the chart allows, whatever the spec has become.
 *
 * @param secret the Secret that the spec names, if it is labelled as a proxy's credentials
 * @param contextDomains empty for all
 */
record EgressPlan(EgressSpec spec, Optional<Secret> secret, List<String> contextDomains, Settings settings) {
    private static final int MAX_CREDENTIAL_CHARS = 8_192;
    private static final EgressSpec SILENT = new EgressSpec(null, null, null, null);

    /** The watch selects by the label too, but a Secret's consent must not rest on how it was found. */
    static EgressPlan of(
            BrowserSession session, Optional<BrowserContext> context, Optional<Secret> secret, Settings settings) {
        // A fork keeps the logins of a context that is deleted, so it keeps the rule too.
        List<String> ofContext =
                context.filter(_ -> session.spec().context() != null).isPresent()
                        ? context.orElseThrow().getSpec().allowDomains()
                        : session.status().contextDomains();
        return new EgressPlan(
                requireNonNullElse(session.spec().egress(), SILENT),
                secret.filter(it -> Labels.label(it, Labels.PROXY_CREDENTIALS).equals(Optional.of("true"))),
                requireNonNullElse(ofContext, List.of()),
                settings);
    }

    Egress rules() {
        Limits.Imposed imposed = settings.limits().egress();
        return new Egress(
                DomainLists.allowedByBoth(requireNonNullElse(spec.allowDomains(), List.of()), contextDomains),
                Stream.concat(
                                imposed.denyDomains().stream(),
                                requireNonNullElse(spec.denyDomains(), List.<String>of()).stream())
                        .toList(),
                settings.limits().allowPrivateNetworks()
                        && requireNonNullElse(spec.allowPrivateNetworks(), settings.defaultPrivateNetworks()),
                imposed.proxy() == null ? ownProxy() : imposed.proxy());
    }

    /** With no usable credentials the proxy stays, so that traffic never leaves by another way. */
    private Egress.@Nullable Proxy ownProxy() {
        boolean usable = credentialsProblem().isEmpty();
        return spec.proxy() == null
                ? null
                : new Egress.Proxy(
                        spec.proxy().url(),
                        usable ? value("username").orElse(null) : null,
                        usable ? value("password").orElse(null) : null);
    }

    /** A Secret without the label reads as a missing one, so that a session's author cannot ask which exist. */
    Optional<Verdict> credentialsProblem() {
        String name = spec.credentialsSecret().orElse(null);
        if (name == null
                || (value("username").filter(it -> !it.contains(":")).isPresent()
                        && value("password").isPresent())) {
            return Optional.empty();
        }
        return Optional.of(new Verdict(
                Reason.PROXY_CREDENTIALS_MISSING,
                secret.isEmpty()
                        ? "This namespace has no Secret %s with the label %s=true. Create the Secret, or give it that label."
                                .formatted(name, Labels.PROXY_CREDENTIALS)
                        : "Secret %s needs the keys username, with no colon, and password, of at most %s characters each."
                                .formatted(name, MAX_CREDENTIAL_CHARS)));
    }

    /** Without the line break that a value made from a file ends with. */
    private Optional<String> value(String key) {
        return secret.flatMap(it -> SecretData.text(it, key))
                .filter(text -> text.length() <= MAX_CREDENTIAL_CHARS)
                .map(text -> text.replaceFirst("\\r?\\n\\z", ""));
    }
}
