package dev.porthole.operator.gateway.directory;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import io.fabric8.kubernetes.api.model.HasMetadata;

/** How a URL names a session. */
public record SessionKey(String namespace, String name) {
    /** Matches what Kubernetes takes as a name, and nothing that means something in a path. */
    public static final String NAME = "[a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?";

    public static SessionKey of(HasMetadata object) {
        return new SessionKey(
                object.getMetadata().getNamespace(), object.getMetadata().getName());
    }

    /** To RBAC, an empty name stands for every session of the namespace. */
    public static SessionKey all(String namespace) {
        return new SessionKey(namespace, "");
    }

    public Problem notFound() {
        return ProblemKind.NOT_FOUND.because("There is no session " + name + " in namespace " + namespace + ".");
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
