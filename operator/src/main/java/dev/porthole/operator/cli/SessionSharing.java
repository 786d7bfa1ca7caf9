package dev.porthole.operator.cli;

import dev.porthole.operator.api.BrowserSession;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.javaoperatorsdk.operator.api.config.Cloner;

/** Gives each pass a copy of its resource, but for sessions: their passes change nothing, and thousands may stand in line. */
record SessionSharing(KubernetesSerialization json) implements Cloner {
    @Override
    public <R extends HasMetadata> R clone(R resource) {
        return resource instanceof BrowserSession ? resource : json.clone(resource);
    }
}
