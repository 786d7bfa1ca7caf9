package dev.porthole.operator.context;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.ContextSpec;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.List;

/** What a context's claim and Secret have in common. The context owns them only under the policy Delete. */
final class ContextChildren {
    private ContextChildren() {}

    static ObjectMetaBuilder metadata(BrowserContext context, String name) {
        return new ObjectMetaBuilder()
                .withNamespace(context.getMetadata().getNamespace())
                .withName(name)
                .addToLabels(Labels.MANAGED_BY, Labels.MANAGER)
                .addToLabels(
                        Labels.CONTEXT, Names.contextLabel(context.getMetadata().getName()))
                .addToAnnotations(Labels.CONTEXT, context.getMetadata().getName())
                .withOwnerReferences(owns(context) ? List.of(Labels.owner(context)) : List.of());
    }

    /** True for what is being deleted, or is about to go with an earlier context of this name. */
    static boolean leaving(BrowserContext context, HasMetadata object) {
        return object.isMarkedForDeletion()
                || object.getMetadata().getOwnerReferences().stream()
                        .anyMatch(owner -> owner.getKind().equals(context.getKind())
                                && !owner.getUid().equals(context.getMetadata().getUid()));
    }

    /** Gives the object the owner that the policy asks for. True when that changed it. */
    static boolean followPolicy(BrowserContext context, HasMetadata object) {
        String uid = context.getMetadata().getUid();
        if (object.hasOwnerReferenceFor(uid) == owns(context)) {
            return false;
        }
        object.removeOwnerReference(uid);
        if (owns(context)) {
            object.addOwnerReference(Labels.owner(context));
        }
        return true;
    }

    private static boolean owns(BrowserContext context) {
        return context.getSpec().reclaimPolicy() == ContextSpec.ReclaimPolicy.DELETE;
    }
}
