package dev.porthole.operator.gateway.sessions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.kube.Labels;
import dev.porthole.protocol.Wire;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** The gateway's requests about sessions. A spec stays JSON here, so the API server is the one judge of it. */
public final class SessionClient {

    private static final ResourceDefinitionContext KIND =
            ResourceDefinitionContext.fromResourceType(BrowserSession.class);

    private final KubernetesClient client;
    private final Clock clock;

    public SessionClient(KubernetesClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    /** The gateway picks it, so that a request which the client library repeats cannot make two sessions. */
    public static SessionKey newKey(String namespace, String prefix) {
        return new SessionKey(
                namespace,
                prefix + "-" + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits(), 12));
    }

    /** Gives the new session's metadata. */
    BrowserSession create(SessionKey key, ObjectNode spec, Map<String, String> annotations) {
        GenericKubernetesResource wanted = new GenericKubernetesResource();
        wanted.setApiVersion(HasMetadata.getApiVersion(BrowserSession.class));
        wanted.setKind(KIND.getKind());
        wanted.setMetadata(new ObjectMetaBuilder()
                .withNamespace(key.namespace())
                .withName(key.name())
                .addToAnnotations(annotations)
                .build());
        wanted.setAdditionalProperty("spec", spec);
        BrowserSession made = new BrowserSession();
        made.setMetadata(call(() -> client.genericKubernetesResources(KIND)
                        .inNamespace(key.namespace())
                        .resource(wanted)
                        .fieldValidation(FieldValidateable.Validation.STRICT)
                        .create())
                .getMetadata());
        return made;
    }

    public List<BrowserSession> list(String namespace) {
        return call(() -> client.resources(BrowserSession.class)
                .inNamespace(namespace)
                .list()
                .getItems());
    }

    public BrowserSession get(SessionKey key) {
        return find(key).orElseThrow(key::notFound);
    }

    Optional<BrowserSession> find(SessionKey key) {
        return call(() -> Optional.ofNullable(named(key).get()));
    }

    /** False when there was none. */
    public boolean delete(SessionKey key) {
        return !call(() -> named(key).delete()).isEmpty();
    }

    /** Leaves alone a later session of the same name, which may be somebody else's. */
    public void withdraw(BrowserSession made) {
        SessionKey key = SessionKey.of(made);
        find(key)
                .filter(now ->
                        now.getMetadata().getUid().equals(made.getMetadata().getUid()))
                .ifPresent(_ -> delete(key));
    }

    public void wake(BrowserSession session) {
        patch(session, Map.of(Labels.WAKE_AT, clock.instant().toString()), Map.of());
    }

    void setTtl(BrowserSession session, Duration ttl) {
        patch(session, Map.of(), Map.of("ttl", ttl.toSeconds() + "s"));
    }

    /** With the UID in it, the patch cannot land on a later session of the same name. */
    private void patch(BrowserSession session, Map<String, String> annotations, Map<String, String> spec) {
        Map<String, Object> patch = new HashMap<>();
        patch.put("metadata", Map.of("uid", session.getMetadata().getUid(), "annotations", annotations));
        if (!spec.isEmpty()) {
            patch.put("spec", spec);
        }
        call(() -> client.resource(session)
                .patch(PatchContext.of(PatchType.JSON_MERGE), new String(Wire.write(patch), UTF_8)));
    }

    private Resource<BrowserSession> named(SessionKey key) {
        return client.resources(BrowserSession.class)
                .inNamespace(key.namespace())
                .withName(key.name());
    }

    private static <T> T call(Supplier<T> request) {
        try {
            return request.get();
        } catch (KubernetesClientException e) {
            ProblemKind kind = switch (e.getCode()) {
                case 400, 422 -> ProblemKind.INVALID_REQUEST;
                case 403 ->
                    String.valueOf(e.getMessage()).contains("exceeded quota")
                            ? ProblemKind.NO_CAPACITY
                            : ProblemKind.FORBIDDEN;
                case 404 -> ProblemKind.NOT_FOUND;
                case 409 -> ProblemKind.ALREADY_ACTIVE;
                case 413 -> ProblemKind.TOO_LARGE;
                default -> ProblemKind.UNAVAILABLE;
            };
            throw kind.because(
                    e.getStatus() == null
                            ? "The API server did not answer. Try again."
                            : "Kubernetes says: " + e.getStatus().getMessage());
        }
    }
}
