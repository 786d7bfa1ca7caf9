package dev.porthole.operator.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Secret;
import java.util.Base64;
import java.util.Optional;

/** Reads a Secret's values. */
public final class SecretData {
    private SecretData() {}

    public static Optional<String> text(Secret secret, String key) {
        return bytes(secret, key).map(it -> new String(it, UTF_8));
    }

    public static Optional<byte[]> bytes(Secret secret, String key) {
        return Optional.ofNullable(secret.getData()).map(data -> data.get(key)).map(Base64.getDecoder()::decode);
    }
}
