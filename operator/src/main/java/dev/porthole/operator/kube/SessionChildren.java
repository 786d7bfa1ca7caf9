package dev.porthole.operator.kube;

import dev.porthole.operator.api.BrowserSession;
import dev.porthole.protocol.SessionId;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.Optional;

/** What all of a session's objects have in common. */
public final class SessionChildren {
    private SessionChildren() {}

    /** Nothing comes from the session's own labels, which may be a GitOps tool's tracking labels. */
    public static ObjectMetaBuilder metadata(BrowserSession session, String name) {
        return new ObjectMetaBuilder()
                .withNamespace(session.getMetadata().getNamespace())
                .withName(name)
                .addToLabels(Labels.MANAGED_BY, Labels.MANAGER)
                .addToLabels(Labels.SESSION_UID, session.getMetadata().getUid())
                .addToAnnotations(Labels.SESSION, session.getMetadata().getName())
                .withOwnerReferences(Labels.owner(session));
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
        return Labels.annotation(object, Labels.SESSION)
                .equals(Optional.of(session.getMetadata().getName()));
    }
}
