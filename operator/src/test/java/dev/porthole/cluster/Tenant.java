package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A namespace of one test's own, which enforces the restricted Pod Security profile. */
record Tenant(String namespace) implements AutoCloseable {
    static Tenant create() {
        String name = "test-" + UUID.randomUUID().toString().substring(0, 8);
        Cluster.CLIENT
                .resource(new NamespaceBuilder()
                        .withMetadata(new ObjectMetaBuilder()
                                .withName(name)
                                .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                                .build())
                        .build())
                .create();
        Cluster.eventually()
                .until(() -> Cluster.CLIENT
                                .serviceAccounts()
                                .inNamespace(name)
                                .withName("default")
                                .get()
                        != null);
        return new Tenant(name);
    }

    static String manifest(String kind, String name, String spec) {
        return "apiVersion: porthole.dev/v1\nkind: %s\nmetadata: {name: \"%s\"}\nspec: %s\n"
                .formatted(kind, name, spec);
    }

    Command tryApply(String yaml) {
        return Cluster.kubectl(yaml, List.of("-n", namespace, "apply", "-f", "-"));
    }

    void apply(String yaml) {
        tryApply(yaml).succeeded();
    }

    Session session(String name, String spec) {
        apply(manifest("BrowserSession", name, spec));
        return new Session(this, name);
    }

    void context(String name, String spec) {
        apply(manifest("BrowserContext", name, spec));
    }

    void pool(String name, String spec) {
        apply(manifest("BrowserPool", name, spec));
    }

    /** Waits until the pool, as it is specified now, has that many warm pods. */
    void awaitWarm(String pool, int count) {
        var resource = Cluster.CLIENT
                .resources(BrowserPool.class)
                .inNamespace(namespace)
                .withName(pool);
        Cluster.eventually().untilAsserted(() -> {
            BrowserPool now = resource.require();
            assertThat(now.status().observedGeneration())
                    .isEqualTo(now.getMetadata().getGeneration());
            assertThat(now.status().ready()).as("%s", now.status()).isEqualTo(count);
        });
    }

    List<Pod> pods(String label) {
        return Cluster.CLIENT
                .pods()
                .inNamespace(namespace)
                .withLabel(label)
                .list()
                .getItems();
    }

    String kubectl(String... arguments) {
        return Cluster.kubectl(
                        "",
                        Stream.concat(Stream.of("-n", namespace), Stream.of(arguments))
                                .toList())
                .succeeded();
    }

    /** Runs a script as a user would whose kubectl is set to this namespace. It stops at its first failure. */
    String shell(String script) {
        return Cluster.run("bash", "-c", """
                        set -eo pipefail
                        folder=$(mktemp -d) && trap 'rm -r "$folder"' EXIT && cd "$folder"
                        kubectl config view --raw >config && export KUBECONFIG=$folder/config
                        kubectl config set-context --current --namespace "$0" >/dev/null
                        """ + script, namespace).succeeded();
    }

    /** What the operator has made here. */
    List<HasMetadata> children() {
        return Stream.of(Pod.class, Secret.class, Service.class, Ingress.class, PersistentVolumeClaim.class)
                .<HasMetadata>flatMap(kind -> Cluster.CLIENT
                        .resources(kind)
                        .inNamespace(namespace)
                        .withLabel(Labels.MANAGED_BY, Labels.MANAGER)
                        .list()
                        .getItems()
                        .stream())
                .toList();
    }

    @Override
    public void close() {
        // The namespace's controller waits some seconds, in which these browsers would slow the next test.
        Cluster.CLIENT.resources(BrowserSession.class).inNamespace(namespace).delete();
        Cluster.CLIENT.resources(BrowserPool.class).inNamespace(namespace).delete();
        Cluster.CLIENT.namespaces().withName(namespace).delete();
    }
}
