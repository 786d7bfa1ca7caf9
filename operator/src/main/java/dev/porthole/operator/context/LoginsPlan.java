package dev.porthole.operator.context;

import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.Condition;
import dev.porthole.operator.api.Reason;
import dev.porthole.operator.kube.Change;
import dev.porthole.operator.kube.Conditions;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.LoginSecret;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.Verdict;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.List;
import java.util.Optional;

/**
 * What is to be done about the Secret with a context's login state. Its content is the holder's to write.
 *
 * @param obstacle why no session may start from it yet
 * @param secret without its data, once it is this context's
 */
record LoginsPlan(List<Change> changes, Optional<Verdict> obstacle, Optional<Secret> secret) {

    static LoginsPlan of(BrowserContext context, Optional<Secret> found) {
        String name = context.getMetadata().getName();
        String title = "Secret " + Names.contextLogins(name);
        if (found.isEmpty()) {
            return waiting(
                    List.of(Change.create(
                            LoginSecret.empty(ContextChildren.metadata(context, Names.contextLogins(name))))),
                    new Verdict(Reason.CLAIM_CREATING, title + " is being made."));
        }
        Secret live = found.get();
        if (!Labels.labelledFor(name, live)) {
            return waiting(List.of(), Verdict.nameTaken(live));
        }
        if (ContextChildren.leaving(context, live)) {
            return waiting(List.of(), new Verdict(Reason.CLAIM_TERMINATING, title + " is being deleted."));
        }
        Secret next = new SecretBuilder(live).build();
        return new LoginsPlan(
                ContextChildren.followPolicy(context, next) ? List.of(Change.tie(next)) : List.of(),
                Optional.empty(),
                found);
    }

    private static LoginsPlan waiting(List<Change> changes, Verdict obstacle) {
        return new LoginsPlan(changes, Optional.of(obstacle), Optional.empty());
    }

    Optional<String> savedAt() {
        return secret.flatMap(LoginSecret::savedAt);
    }

    Optional<String> problem() {
        return secret.flatMap(LoginSecret::problem);
    }

    Condition condition(Conditions conditions) {
        String type = Condition.LOGIN_STATE_SAVED;
        return secret.flatMap(LoginSecret::foreignContent)
                .map(it -> conditions.one(type, false, Condition.NOT_LOGIN_STATE, it))
                .or(() -> problem().map(problem -> conditions.one(type, false, Condition.SAVE_FAILED, problem)))
                .or(() -> savedAt().map(_ -> conditions.one(type, true, "Saved", "Forks start from the saved state.")))
                .orElseGet(() -> conditions.one(
                        type,
                        false,
                        "NothingSaved",
                        "No ReadWrite session has saved yet, so a fork starts signed out."));
    }
}
