package dev.porthole.operator.kube;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Makes every write of the reconcilers. A write that loses a race is dropped, because the watch event of the winner
 * brings another pass. A passing failure is thrown, to be tried again.
 */
public final class ApiWriter implements Secrets {
    static final Set<Integer> REFUSALS = Set.of(HTTP_BAD_REQUEST, HTTP_FORBIDDEN, 422);

    private final KubernetesClient client;
    private final MeterRegistry meters;
    private final Counter failures;

    /** Stands around a write that gives an owner a new object. */
    public interface Witness {
        HasMetadata around(HasMetadata object, Supplier<HasMetadata> write);
    }

    public ApiWriter(KubernetesClient client, MeterRegistry meters) {
        this.client = client;
        this.meters = meters;
        // Registered at once, so that a rate does not miss the first.
        this.failures = meters.counter("porthole.api.write.failures");
    }

    /** Applies changes in order, up to the first that the API server refuses, and gives the cause of that. */
    public Optional<Verdict> apply(List<Change> changes) {
        return apply(changes, (_, write) -> write.get());
    }

    /** As {@link #apply(List)}, with each write made through a witness. */
    public Optional<Verdict> apply(List<Change> changes, Witness witness) {
        for (Change change : changes) {
            Optional<Verdict> refusal = attempt(change, witness);
            if (refusal.isPresent()) {
                return refusal;
            }
        }
        return Optional.empty();
    }

    /** Applies changes all at once, for a caller who waits. Returns only when none is in flight. */
    public Optional<Verdict> applyTogether(List<Change> changes, Witness witness) {
        List<CompletableFuture<Optional<Verdict>>> writes = changes.stream()
                .map(change ->
                        CompletableFuture.supplyAsync(() -> attempt(change, witness), Thread::startVirtualThread))
                .toList();
        CompletableFuture.allOf(writes.toArray(CompletableFuture[]::new)).join();
        return writes.stream().flatMap(write -> write.join().stream()).findFirst();
    }

    /** For an object that is too large to cache, or that the cache should have shown by now. */
    public <T extends HasMetadata> Optional<T> read(Class<T> kind, String namespace, String name) {
        return Optional.ofNullable(
                client.resources(kind).inNamespace(namespace).withName(name).get());
    }

    @Override
    public Optional<Secret> read(String namespace, String name) {
        return read(Secret.class, namespace, name);
    }

    @Override
    public Secret store(Secret secret) {
        boolean isNew = secret.getMetadata().getResourceVersion() == null;
        return counted(
                secret.getKind(),
                isNew ? "create" : "update",
                () -> isNew
                        ? client.resource(secret).create()
                        : client.resource(secret).update());
    }

    @Override
    public void remove(String namespace, String name) {
        counted(
                "Secret",
                "delete",
                () -> client.secrets().inNamespace(namespace).withName(name).delete());
    }

    void create(HasMetadata object) {
        counted(object.getKind(), "create", () -> client.resource(object).create());
    }

    /** What the object's latest Event says, if that is a warning. An Event that only announces another try does not count. */
    public Optional<String> lastWarning(HasMetadata object) {
        return client
                .v1()
                .events()
                .inNamespace(object.getMetadata().getNamespace())
                .withField("involvedObject.uid", object.getMetadata().getUid())
                .list()
                .getItems()
                .stream()
                .filter(it -> !"Provisioning".equals(it.getReason()) && !"ExternalProvisioning".equals(it.getReason()))
                .max(Comparator.comparing((Event it) -> requireNonNullElse(
                                it.getLastTimestamp(), it.getMetadata().getCreationTimestamp()))
                        .thenComparing(it -> it.getMetadata().getName()))
                .filter(it -> "Warning".equals(it.getType()))
                .map(Event::getMessage);
    }

    /** True when the status differed and has been written. */
    public <S> boolean writeStatus(CustomResource<?, S> resource, S status) {
        if (status.equals(resource.getStatus())) {
            return false;
        }
        CustomResource<?, S> copy = client.getKubernetesSerialization().clone(resource);
        copy.setStatus(status);
        try {
            counted(resource.getKind(), "status", () -> client.resource(copy).updateStatus());
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    /** Writes the status with other conditions, as {@link #writeStatus} does. */
    @SuppressWarnings("unchecked")
    <S> boolean writeConditions(CustomResource<?, S> resource, S status, List<Condition> conditions) {
        var json = client.getKubernetesSerialization();
        ObjectNode fields = json.convertValue(status, ObjectNode.class).putPOJO("conditions", conditions);
        return writeStatus(resource, (S) json.convertValue(fields, status.getClass()));
    }

    private Optional<Verdict> attempt(Change change, Witness witness) {
        HasMetadata object = change.object();
        try {
            counted(object.getKind(), change.verb().name().toLowerCase(Locale.ROOT), () -> send(change, witness));
            return Optional.empty();
        } catch (KubernetesClientException e) {
            boolean creating = change.verb() == Change.Verb.CREATE;
            if (!creating && (e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND)) {
                return Optional.empty();
            }
            if (e.getCode() != HTTP_CONFLICT && !REFUSALS.contains(e.getCode())) {
                throw e;
            }
            // Admission comes before the check for a duplicate, so a full quota also refuses what already exists.
            HasMetadata existing = creating ? client.resource(object).get() : null;
            if (existing != null) {
                boolean watched =
                        Labels.label(existing, Labels.MANAGED_BY).equals(Labels.label(object, Labels.MANAGED_BY));
                return watched ? Optional.empty() : Optional.of(Verdict.nameTaken(existing));
            }
            if (e.getCode() == HTTP_CONFLICT) {
                throw e;
            }
            Reason reason = causeOf(e).contains("exceeded quota") ? Reason.QUOTA_EXCEEDED : Reason.REJECTED;
            return Optional.of(new Verdict(reason, "Cannot " + change + ": " + causeOf(e)));
        }
    }

    private Object send(Change change, Witness witness) {
        HasMetadata object = change.object();
        var resource = client.resource(object);
        String version = object.getMetadata().getResourceVersion();
        return switch (change.verb()) {
            case CREATE -> witness.around(object, resource::create);
            case TAKE -> witness.around(object, () -> take(object));
            case APPLY -> resource.fieldManager(Labels.MANAGER).forceConflicts().serverSideApply();
            case UPDATE -> resource.update();
            case PATCH ->
                patchOwners(object, Map.of("finalizers", object.getMetadata().getFinalizers()));
            case DELETE -> resource.lockResourceVersion(version).delete();
            case ABANDON ->
                ((Resource<HasMetadata>) resource.lockResourceVersion(version))
                        .withGracePeriod(0)
                        .delete();
        };
    }

    private HasMetadata take(HasMetadata pod) {
        ObjectMeta meta = pod.getMetadata();
        ObjectNode labels = JsonNodeFactory.instance.objectNode().putNull(Labels.POOL_UID);
        meta.getLabels().forEach(labels::put);
        return patchOwners(pod, Map.of("labels", labels, "annotations", meta.getAnnotations()));
    }

    /** @param more other fields of the metadata, for the same patch */
    private HasMetadata patchOwners(HasMetadata object, Map<String, ?> more) {
        Map<String, Object> metadata = new HashMap<>(more);
        metadata.put("resourceVersion", object.getMetadata().getResourceVersion());
        metadata.put("ownerReferences", object.getMetadata().getOwnerReferences());
        String patch = client.getKubernetesSerialization().asJson(Map.of("metadata", metadata));
        return client.resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), patch);
    }

    public static String causeOf(KubernetesClientException e) {
        return e.getStatus() != null && e.getStatus().getMessage() != null
                ? e.getStatus().getMessage()
                : "HTTP " + e.getCode();
    }

    /** A write fails when it gets a 5xx, a 429 or no answer. Any other error is the API server's verdict on it. */
    private <T> T counted(String kind, String verb, Supplier<T> write) {
        meters.counter("porthole.api.writes", "kind", kind, "verb", verb).increment();
        try {
            return write.get();
        } catch (KubernetesClientException e) {
            if (e.getCode() / 100 != 4 || e.getCode() == 429) {
                failures.increment();
            }
            throw e;
        }
    }
}
