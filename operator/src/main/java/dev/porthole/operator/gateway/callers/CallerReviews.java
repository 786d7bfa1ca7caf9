package dev.porthole.operator.gateway.callers;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.directory.SessionKey;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewStatus;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/** Asks the API server who a caller is and what RBAC allows it, and remembers each answer briefly. */
public final class CallerReviews {
    private static final String AUDIENCE = "porthole";
    private static final Duration MEMORY = Duration.ofSeconds(10);

    /** @param name empty for the whole namespace */
    private record Question(UserInfo user, Right right, String namespace, String name) {}

    private final KubernetesClient client;
    private final Function<Proof, UserInfo> people;
    private final AsyncCache<Proof, Outcome<UserInfo>> users = briefly();
    private final AsyncCache<Question, Outcome<Boolean>> answers = briefly();
    private final RefusalLimit strangers = new RefusalLimit();
    private final RefusalLimit denied = new RefusalLimit();

    /** @param people says whose a proof is that is not of Kubernetes, or throws the reason why it is nobody's */
    public CallerReviews(KubernetesClient client, Function<Proof, UserInfo> people) {
        this.client = client;
        this.people = people;
    }

    /** @param source the address that it came from */
    public Caller identify(Proof proof, String source) {
        Proof key = new Proof(proof.kind(), DigestUtils.sha256Hex(proof.token()), proof.namespace());
        Supplier<Outcome<UserInfo>> review = () -> {
            Outcome<UserInfo> outcome = Outcome.of(() -> userOf(proof));
            if (outcome.problem() != null && outcome.problem().kind() != ProblemKind.UNAUTHORIZED) {
                // An operator or a provider that is away has refused nobody.
                throw outcome.problem();
            }
            return outcome;
        };
        return new Caller(
                await(remembered(
                        users,
                        key,
                        () -> strangers
                                .ask(key, source, review, Outcome::succeeded)
                                .orThrow())),
                proof);
    }

    /** The first of these rights that the caller lacks, on a target that it chose. Refusals count against it. */
    public Optional<Right> lacking(Caller caller, SessionKey key, Right... rights) {
        Map<Right, CompletableFuture<Outcome<Boolean>>> asked = new EnumMap<>(Right.class);
        for (Right right : rights) {
            Question question = new Question(caller.user(), right, key.namespace(), key.name());
            asked.put(
                    right,
                    remembered(
                            answers,
                            question,
                            () -> denied.ask(question, caller.name(), () -> ask(question), allowed -> allowed)));
        }
        return asked.entrySet().stream()
                .filter(it -> !await(it.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Not limited, so only for targets that exist, of which a caller cannot make up more. */
    public boolean may(Caller caller, SessionKey key, Right right) {
        Question question = new Question(caller.user(), right, key.namespace(), key.name());
        return await(remembered(answers, question, () -> ask(question)));
    }

    /** Most rights are for a whole namespace, and then one answer serves all its sessions. */
    public boolean mayUse(Caller caller, SessionKey key, Right right) {
        return may(caller, SessionKey.all(key.namespace()), right) || may(caller, key, right);
    }

    private UserInfo userOf(Proof proof) {
        return switch (proof.kind()) {
            case SIGN_IN, OAUTH -> people.apply(proof);
            case KUBERNETES -> {
                var forKubernetes =
                        CompletableFuture.supplyAsync(() -> review(proof, List.of()), Thread::startVirtualThread);
                yield review(proof, List.of(AUDIENCE))
                        .or(forKubernetes::join)
                        .orElseThrow(
                                () -> ProblemKind.UNAUTHORIZED.because(
                                        "Kubernetes does not accept this token. It may have expired, or be of another cluster. Get a new one."));
            }
            case KUBERNETES_IN_URL ->
                review(proof, List.of(AUDIENCE))
                        .orElseThrow(
                                () -> ProblemKind.UNAUTHORIZED.because(
                                        "?token= takes only a valid Kubernetes token for the audience porthole: kubectl create token NAME --audience porthole."));
        };
    }

    private Optional<UserInfo> review(Proof proof, List<String> audiences) {
        // spotless:off
        TokenReviewStatus status = client.tokenReviews().create(new TokenReviewBuilder()
                .withNewSpec().withToken(proof.token()).withAudiences(audiences).endSpec()
                .build()).getStatus();
        // spotless:on
        boolean accepted = Boolean.TRUE.equals(status.getAuthenticated())
                && status.getAudiences().containsAll(audiences);
        return accepted ? Optional.of(status.getUser()) : Optional.empty();
    }

    private boolean ask(Question question) {
        UserInfo user = question.user;
        // spotless:off
        return client.authorization().v1().subjectAccessReview()
                .create(new SubjectAccessReviewBuilder().withNewSpec()
                        .withUser(user.getUsername()).withUid(user.getUid())
                        .withGroups(user.getGroups()).withExtra(user.getExtra())
                        .withNewResourceAttributes()
                            .withGroup(HasMetadata.getGroup(BrowserSession.class))
                            .withResource(HasMetadata.getPlural(BrowserSession.class))
                            .withSubresource(question.right.subresource).withVerb(question.right.verb)
                            .withNamespace(question.namespace).withName(question.name)
                        .endResourceAttributes()
                        .endSpec().build())
                .getStatus().getAllowed();
        // spotless:on
    }

    /** Of problems, only the refusal of a proof is an answer. Others pass, and are forgotten at once. */
    private static <K, V> CompletableFuture<Outcome<V>> remembered(
            AsyncCache<K, Outcome<V>> cache, K key, Supplier<V> ask) {
        CompletableFuture<Outcome<V>> answer = cache.get(key, _ -> Outcome.of(ask));
        return answer.thenApply(outcome -> {
            if (outcome.problem() != null && outcome.problem().kind() != ProblemKind.UNAUTHORIZED) {
                cache.asMap().remove(key, answer);
            }
            return outcome;
        });
    }

    private static <T> T await(CompletableFuture<Outcome<T>> answer) {
        try {
            return answer.join().orThrow();
        } catch (CompletionException e) {
            throw ProblemKind.UNAVAILABLE.because("The API server could not be asked about the caller. Try again.");
        }
    }

    private static <K, V> AsyncCache<K, V> briefly() {
        return Caffeine.newBuilder()
                .expireAfterWrite(MEMORY)
                .maximumSize(10_000)
                .executor(Thread::startVirtualThread)
                .buildAsync();
    }
}
