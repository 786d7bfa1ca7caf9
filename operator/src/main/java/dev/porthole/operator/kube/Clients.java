package dev.porthole.operator.kube;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** The operator's client of the API server. */
public final class Clients {
    /** Nothing here reads them, and they take more memory than the rest of a cached object. A write without them keeps them. */
    @JsonIgnoreProperties(value = "managedFields", ignoreUnknown = true)
    private interface WithoutManagedFields {}

    private Clients() {}

    public static KubernetesClientBuilder builder() {
        ObjectMapper mapper =
                new ObjectMapper(Wire.sharingBuffers()).addMixIn(ObjectMeta.class, WithoutManagedFields.class);
        return new KubernetesClientBuilder().withKubernetesSerialization(new KubernetesSerialization(mapper, true));
    }
}
