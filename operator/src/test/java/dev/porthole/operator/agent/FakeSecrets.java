package dev.porthole.operator.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.kube.Secrets;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** An API server's Secrets of one namespace, with a quota, and a hook that runs before each request. */
final class FakeSecrets implements Secrets {
    final Map<String, Secret> all = new TreeMap<>();
    final List<String> written = new ArrayList<>();
    int quota = Integer.MAX_VALUE;
    Runnable beforeRequest = () -> {};
    private int versions;

    @Override
    public Optional<Secret> read(String namespace, String name) {
        beforeRequest.run();
        return Optional.ofNullable(all.get(name)).map(it -> new SecretBuilder(it).build());
    }

    @Override
    public Secret store(Secret secret) {
        beforeRequest.run();
        String name = secret.getMetadata().getName();
        Secret live = all.get(name);
        if (!Objects.equals(
                secret.getMetadata().getResourceVersion(),
                live == null ? null : live.getMetadata().getResourceVersion())) {
            throw new KubernetesClientException(
                    new StatusBuilder().withCode(409).withMessage("conflict").build());
        }
        if (live == null && all.size() >= quota) {
            throw new KubernetesClientException(new StatusBuilder()
                    .withCode(403)
                    .withMessage("exceeded quota")
                    .build());
        }
        assertThat(secret.getData().values().stream()
                        .mapToInt(it -> it.length() / 4 * 3)
                        .sum())
                .isLessThan(1 << 20);
        Secret next = new SecretBuilder(secret)
                .editMetadata()
                .withUid(name)
                .withResourceVersion("" + ++versions)
                .endMetadata()
                .build();
        all.put(name, next);
        written.add(name);
        return next;
    }

    @Override
    public void remove(String namespace, String name) {
        beforeRequest.run();
        all.remove(name);
    }
}
