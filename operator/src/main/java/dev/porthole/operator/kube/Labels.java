package dev.porthole.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.util.List;
import java.util.Optional;

/** The labels, annotations and owners by which the operator knows its objects. */
public final class Labels {
    public static final String PREFIX = "porthole.dev/";
    public static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    public static final String MANAGER = "porthole";

    /** A label, by which an administrator's policies tell browsers from other pods. */
    public static final String APP_NAME = "app.kubernetes.io/name";

    /** A label, which the session's Service selects. */
    public static final String SESSION_UID = PREFIX + "session-uid";

    /** An annotation, since a session's name can be too long for a label. */
    public static final String SESSION = PREFIX + "session";

    /** On a context's claim, Secret and holder: the annotation has the context's name, and the label a form of it that fits. */
    public static final String CONTEXT = PREFIX + "context";

    /** A label on a pool's pod until a session takes it. */
    public static final String POOL_UID = PREFIX + "pool-uid";

    /** An annotation with the name of the pool that made a pod. It stays when the pod is taken. */
    public static final String POOL = PREFIX + "pool";

    /** An annotation with the class that a claim's context asked for. The claim's own field may hold a default. */
    public static final String STORAGE_CLASS = PREFIX + "storage-class";

    /** An annotation with the digest of the object as it was built. Live objects are compared by this alone. */
    public static final String BUILT_FROM = PREFIX + "built-from";

    /** An annotation that a user changes on a session. Its Secret keeps the value under which the token was made. */
    public static final String ROTATE = PREFIX + "rotate";

    /** On a namespace: it may read the archive of an earlier one with its name. */
    public static final String INHERIT_ARCHIVE = PREFIX + "inherit-archive";

    /** An annotation on a session. A new value wakes it when it is idle. */
    public static final String WAKE_AT = PREFIX + "wake-at";

    /** A label, by which a Secret's owner lets sessions send it to a proxy. */
    public static final String PROXY_CREDENTIALS = PREFIX + "proxy-credentials";

    /** A label, by which a Secret's owner lets the sessions of its namespace sign in with it. */
    public static final String SITE_CREDENTIALS = PREFIX + "site-credentials";

    /** A label on the session that the operator makes to check a context's login. */
    public static final String SIGNS_IN = PREFIX + "signs-in";

    /** An annotation on a session that lasts as long as one client's socket, so that nobody can resume it. */
    public static final String ONE_SHOT = PREFIX + "one-shot";
    /** An annotation with the user for whom the gateway made a session. */
    public static final String CREATED_BY = PREFIX + "created-by";

    /** An annotation on a session that the gateway's MCP route made: what its caller calls that browser. */
    public static final String MCP_BROWSER = PREFIX + "mcp-browser";

    /** An annotation on a session that the gateway made: from when and until when its caller waits for room. */
    public static final String WAITS = PREFIX + "waits";

    /** A label on a Secret that names a webhook for its namespace. */
    public static final String NOTIFICATIONS = PREFIX + "notifications";

    private Labels() {}

    public static boolean isOneShot(HasMetadata session) {
        return annotation(session, ONE_SHOT).equals(Optional.of("true"));
    }

    public static boolean labelledFor(String context, HasMetadata object) {
        return label(object, CONTEXT).equals(Optional.of(Names.contextLabel(context)))
                && annotation(object, CONTEXT).equals(Optional.of(context));
    }

    public static Optional<String> annotation(HasMetadata object, String key) {
        return Optional.ofNullable(object.getMetadata().getAnnotations()).map(all -> all.get(key));
    }

    public static Optional<String> label(HasMetadata object, String key) {
        return Optional.ofNullable(object.getMetadata().getLabels()).map(all -> all.get(key));
    }

    public static OwnerReference owner(HasMetadata owner) {
        return new OwnerReferenceBuilder()
                .withApiVersion(owner.getApiVersion())
                .withKind(owner.getKind())
                .withName(owner.getMetadata().getName())
                .withUid(owner.getMetadata().getUid())
                .withController(true)
                .build();
    }

    public static List<String> ownerUids(HasMetadata object) {
        return object.getMetadata().getOwnerReferences().stream()
                .map(OwnerReference::getUid)
                .toList();
    }

    public static <T extends HasMetadata> T stamped(T built) {
        built.getMetadata().getAnnotations().put(BUILT_FROM, Digest.of(built));
        return built;
    }

    public static boolean sameBuild(HasMetadata live, HasMetadata wanted) {
        return annotation(live, BUILT_FROM).equals(annotation(wanted, BUILT_FROM));
    }
}
