package dev.porthole.operator.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.operator.api.SignInSpec;
import dev.porthole.protocol.SignInCheck;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the last check of a context's login went. It is kept on the context's Secret, and written after the copy that
 * has that login, so no fork can hear of a login that it would not get.
 *
 * @param signedInAt of the latest check that found a login
 */
public record CheckedLogin(
        SignInCheck.Report report, Instant at, @Nullable Instant signedInAt) {
    private static final String ANNOTATION = Labels.PREFIX + "checked-login";

    /** How the id of a check begins. It changes with the spec and the credential, and tells nothing of the password. */
    public static String basis(SignInSpec spec, Optional<Secret> credential) {
        return Digest.of(Arrays.asList(
                        spec.credential(),
                        spec.url(),
                        spec.signedInText(),
                        spec.signedInSelector(),
                        credential
                                .map(it -> it.getMetadata().getResourceVersion())
                                .orElse("")))
                + "/";
    }

    public static Optional<CheckedLogin> in(Secret secret) {
        return Labels.annotation(secret, ANNOTATION).flatMap(json -> {
            try {
                return Optional.of(Wire.read(json.getBytes(UTF_8), CheckedLogin.class))
                        .filter(it -> it.at != null
                                && it.report != null
                                && it.report.id() != null
                                && it.report.outcome() != null);
            } catch (IOException editedByHand) {
                return Optional.empty();
            }
        });
    }

    public static Secret noted(Secret secret, SignInCheck.Report report, Instant now) {
        Instant signedInAt = report.outcome() == SignInCheck.Outcome.SIGNED_IN
                ? now
                : in(secret).map(CheckedLogin::signedInAt).orElse(null);
        return new SecretBuilder(secret)
                .editMetadata()
                .addToAnnotations(ANNOTATION, new String(Wire.write(new CheckedLogin(report, now, signedInAt)), UTF_8))
                .endMetadata()
                .build();
    }
}
