package dev.porthole.operator.session;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.operator.agent.Report;
import dev.porthole.operator.api.EgressSpec;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.api.SessionSpec;
import dev.porthole.operator.kube.Marks;
import dev.porthole.operator.kube.SecretData;
import dev.porthole.operator.kube.Verdict;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.Egress;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rules that a session's agent is given. They are never more than the chart allows, whatever the spec has become.
 *
 * @param secret the Secret that the spec names, if it is labelled as a proxy's credentials
 */
record EgressPlan(@Nullable EgressSpec spec, Optional<Secret> secret, Settings settings) {
    private static final int MAX_CREDENTIAL_CHARS = 8_192;

    /** The watch selects by the label too, but a Secret's consent must not rest on how it was found. */
    static EgressPlan of(SessionSpec session, Optional<Secret> secret, Settings settings) {
        return new EgressPlan(
                session.egress(),
                secret.filter(it -> Marks.label(it, Marks.PROXY_CREDENTIALS).equals(Optional.of("true"))),
                settings);
    }

    /** With no usable credentials the proxy stays, so that traffic never leaves by another way. */
    Egress rules() {
        boolean permitted = settings.limits().allowPrivateNetworks();
        if (spec == null) {
            return new Egress(List.of(), List.of(), permitted && settings.defaultPrivateNetworks(), null);
        }
        boolean usable = credentialsProblem().isEmpty();
        return new Egress(
                requireNonNullElse(spec.allowDomains(), List.of()),
                requireNonNullElse(spec.denyDomains(), List.of()),
                permitted && requireNonNullElse(spec.allowPrivateNetworks(), settings.defaultPrivateNetworks()),
                spec.proxy() == null
                        ? null
                        : new Egress.Proxy(
                                spec.proxy().url(),
                                usable ? value("username").orElse(null) : null,
                                usable ? value("password").orElse(null) : null));
    }

    /** Why a browser that answers is still not the one that the spec asks for. */
    Optional<Verdict> obstacle(Report report) {
        if (spec != null && report instanceof Report.Answered state && !state.enforcesEgress()) {
            return Optional.of(new Verdict(
                    Reason.EGRESS_NOT_ENFORCED,
                    "The pod's agent is too old to enforce spec.egress. Delete the pod, and a current one follows."));
        }
        return credentialsProblem();
    }

    /** A Secret without the label reads as a missing one, so that a session's author cannot ask which exist. */
    Optional<Verdict> credentialsProblem() {
        String name = spec == null ? null : spec.credentialsSecret().orElse(null);
        if (name == null
                || (value("username").filter(it -> !it.contains(":")).isPresent()
                        && value("password").isPresent())) {
            return Optional.empty();
        }
        return Optional.of(new Verdict(
                Reason.PROXY_CREDENTIALS_MISSING,
                secret.isEmpty()
                        ? "This namespace has no Secret %s with the label %s=true."
                                .formatted(name, Marks.PROXY_CREDENTIALS)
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
