package dev.porthole.agent.security.mask;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that must be masked. Hand-offs, models and everyone else each have room of their own, which the others cannot use up. */
public final class TypedValues {
    public static final int MAX_OF_HANDOFFS = 1_000;

    /** A page can make input of its own, and must not use up the room of other hand-offs. */
    private static final int MAX_PER_HANDOFF = 100;

    private final SecretValues ofHandoffs = new SecretValues(MAX_PER_HANDOFF);
    private final RecentSecrets ofModels = new RecentSecrets();
    private final RecentSecrets ofOthers = new RecentSecrets();
    private final Map<String, SecretValue> stored = new ConcurrentHashMap<>();

    /** Hides these from now on, even once their credential has changed or gone. */
    public void stored(Collection<String> secrets) {
        secrets.forEach(
                secret -> stored.computeIfAbsent(secret, _ -> new SecretValue(secret, Instant.EPOCH, Instant.EPOCH)));
    }

    public void inHandoff(String handoff, TypedSecret typed) {
        ofHandoffs.typed(handoff, typed.field(), typed.value(), typed.settled(), typed.at());
    }

    /** Input in a field that only may be secret. It counts if a person has typed there in a hand-off. */
    public void edited(TypedSecret typed) {
        ofHandoffs.typed(null, typed.field(), typed.value(), typed.settled(), typed.at());
    }

    public void byModel(TypedSecret typed) {
        edited(typed);
        (ofOthers.knows(typed) ? ofOthers : ofModels).typed(typed);
    }

    /** A model's field tells of its value again when it is left or sent, after the model's request has ended. */
    public void byAnyone(TypedSecret typed) {
        edited(typed);
        (ofModels.knows(typed) ? ofModels : ofOthers).typed(typed);
    }

    public boolean hasRoomForHandoff() {
        return ofHandoffs.size() < MAX_OF_HANDOFFS;
    }

    public Mask mask() {
        return new Mask(
                () -> Stream.of(
                                ofHandoffs.all().stream(),
                                ofOthers.all().stream(),
                                stored.values().stream().filter(SecretValue::isMaskable))
                        .flatMap(Function.identity())
                        .toList(),
                ofModels::all);
    }

    /** For the audit log, which neither a model nor a page may blank out by typing its words. */
    public Mask maskOfHandoffs() {
        return new Mask(ofHandoffs::all, List::of);
    }
}
