package dev.porthole.operator.kube;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.Optional;

/** What all of a session's objects have in common. */
public final class Children {
    private Children() {}

    /** Nothing comes from the session's own labels, which may be a GitOps tool's tracking labels. */
    public static ObjectMetaBuilder metadata(BrowserSession session, String name) {
        return new ObjectMetaBuilder()
                .withNamespace(session.getMetadata().getNamespace())
                .withName(name)
                .addToLabels(Marks.MANAGED_BY, Marks.MANAGER)
                .addToLabels(Marks.SESSION_UID, session.getMetadata().getUid())
                .addToAnnotations(Marks.SESSION, session.getMetadata().getName())
                .withOwnerReferences(Marks.owner(session));
    }

    public static SessionId id(BrowserSession session) {
        ObjectMeta meta = session.getMetadata();
        return new SessionId(meta.getNamespace(), meta.getName(), meta.getUid());
    }

    public static boolean owned(BrowserSession session, HasMetadata object) {
        return object.hasOwnerReferenceFor(session.getMetadata().getUid());
    }

    /** True for what was made for this session or for an earlier one of its name. */
    public static boolean namedFor(BrowserSession session, HasMetadata object) {
        return Marks.annotation(object, Marks.SESSION)
                .equals(Optional.of(session.getMetadata().getName()));
    }
}
