package dev.porthole.operator.agent;

import dev.porthole.operator.kube.SecretData;
import dev.porthole.protocol.Signatures;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.security.KeyPair;

/** The key that signs assignments. It outlives the process in a Secret, because running pods trust only this one. */
public final class SigningKey {
    private static final String SECRET = "porthole-signing-key";

    private SigningKey() {}

    public static KeyPair loadOrCreate(KubernetesClient client, String namespace) {
        var stored = client.secrets().inNamespace(namespace).withName(SECRET);
        Secret secret = stored.get();
        if (secret == null) {
            KeyPair made = Signatures.newKeyPair();
            try {
                secret = client.resource(new SecretBuilder()
                                .withMetadata(new ObjectMetaBuilder()
                                        .withNamespace(namespace)
                                        .withName(SECRET)
                                        .build())
                                .withImmutable(true)
                                .addToStringData("public", Signatures.encode(made.getPublic()))
                                .addToStringData("private", Signatures.encode(made.getPrivate()))
                                .build())
                        .create();
            } catch (KubernetesClientException e) {
                if (e.getCode() != 409) {
                    throw e;
                }
                // Another replica was first.
                secret = stored.require();
            }
        }
        try {
            return new KeyPair(
                    Signatures.publicKey(field(secret, "public")), Signatures.privateKey(field(secret, "private")));
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException(
                    "Secret %s/%s holds no key pair. Delete it, and a new one is made.".formatted(namespace, SECRET),
                    e);
        }
    }

    private static String field(Secret secret, String key) {
        return SecretData.text(secret, key).orElse("");
    }
}
