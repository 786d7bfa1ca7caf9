package dev.porthole.operator.kube;

import io.fabric8.kubernetes.api.model.Secret;
import java.util.Optional;

/** Secrets that are read when needed, and never cached. Failures are those of the Kubernetes client. */
public interface Secrets {
    Optional<Secret> read(String namespace, String name);

    /** Creates it, or updates the version that was read. No watch follows this up, so a lost race is thrown. */
    Secret store(Secret secret);

    void remove(String namespace, String name);
}
