package dev.porthole.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;

/** One write that a plan asks for. Updates and deletions apply only to the version that the plan saw. */
public record Change(Verb verb, HasMetadata object) {
    public enum Verb {
        CREATE,
        APPLY,
        UPDATE,
        PATCH,
        TAKE,
        DELETE,
        ABANDON
    }

    public static Change create(HasMetadata object) {
        return new Change(Verb.CREATE, object);
    }

    /** Server-side apply, for an object whose name is ours alone. */
    public static Change apply(HasMetadata object) {
        return new Change(Verb.APPLY, object);
    }

    /**
     * For the objects of sessions and namespaces. Server-side apply would cost a request each pass where a digest costs
     * none, and would take over a stranger's object of the same name.
     */
    public static Change update(HasMetadata object) {
        return new Change(Verb.UPDATE, object);
    }

    /** Writes the object's owners and finalizers, and nothing else of it. */
    public static Change tie(HasMetadata object) {
        return new Change(Verb.PATCH, object);
    }

    /** Takes a pod out of its pool: writes its owner, labels and annotations in one patch. */
    public static Change take(Pod pod) {
        return new Change(Verb.TAKE, pod);
    }

    public static Change delete(HasMetadata object) {
        return new Change(Verb.DELETE, object);
    }

    /** Deletes a pod without the word of its node that it has ended. */
    public static Change abandon(Pod pod) {
        return new Change(Verb.ABANDON, pod);
    }

    /** Leaves the object's content out: it may be a Secret. */
    @Override
    public String toString() {
        return verb.name().toLowerCase(Locale.ROOT) + " " + object.getKind() + " "
                + object.getMetadata().getName();
    }
}
