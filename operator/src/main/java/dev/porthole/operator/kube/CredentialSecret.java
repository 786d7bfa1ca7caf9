package dev.porthole.operator.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.operator.api.Reason;
import dev.porthole.protocol.SiteCredential;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Secret that is named as a site's credential, as far as it can be used. */
public sealed interface CredentialSecret {
    String SELECTOR = Labels.SITE_CREDENTIALS + "=true";

    record Usable(SiteCredential credential) implements CredentialSecret {}

    record Unusable(Verdict why) implements CredentialSecret {}

    /** A Secret without the label reads as a missing one, so that a session's author cannot ask which exist. */
    static CredentialSecret of(String name, Optional<Secret> found) {
        Secret secret = found.filter(
                        it -> Labels.label(it, Labels.SITE_CREDENTIALS).equals(Optional.of("true")))
                .orElse(null);
        if (secret == null) {
            return new Unusable(new Verdict(
                    Reason.CREDENTIAL_MISSING,
                    "This namespace has no Secret %s with the label %s. Create the Secret, or give it that label."
                            .formatted(name, SELECTOR)));
        }
        // Those who may read a Secret's metadata can see where it is used.
        List<String> annotated = List.of("origins", "fields");
        Map<String, byte[]> files = new HashMap<>();
        for (String key : SiteCredential.KEYS) {
            Optional<byte[]> bytes = annotated.contains(key)
                    ? Labels.annotation(secret, Labels.PREFIX + key).map(it -> it.getBytes(UTF_8))
                    : SecretData.bytes(secret, key);
            bytes.ifPresent(it -> files.put(key, it));
        }
        try {
            return new Usable(SiteCredential.parse(
                    name, String.valueOf(secret.getMetadata().getUid()), files));
        } catch (SiteCredential.Malformed e) {
            String what = annotated.contains(e.key()) ? "annotation " + Labels.PREFIX : "key ";
            return new Unusable(new Verdict(
                    Reason.CREDENTIAL_MALFORMED,
                    "In Secret %s, the %s%s %s.".formatted(name, what, e.key(), e.getMessage())));
        }
    }

    default Optional<SiteCredential> usable() {
        return this instanceof Usable(var credential) ? Optional.of(credential) : Optional.empty();
    }

    default Optional<Verdict> problem() {
        return this instanceof Unusable(var why) ? Optional.of(why) : Optional.empty();
    }
}
