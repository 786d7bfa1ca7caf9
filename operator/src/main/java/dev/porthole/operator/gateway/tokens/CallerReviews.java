package dev.porthole.operator.gateway.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.porthole.common.ProblemKind;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.Exchange;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewStatus;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Asks the API server who a caller is and what RBAC allows it, and remembers each answer briefly. */
public final class CallerReviews {
    private static final String AUDIENCE = "porthole";
    private static final Duration MEMORY = Duration.ofSeconds(10);

    /** A verb on {@code browsersessions}, or on a subresource of theirs. */
    public enum Right {
        CREATE("create", ""),
        LIST("list", ""),
        GET("get", ""),
        DELETE("delete", ""),
        CONNECT("create", "connect");

        private final String verb;
        private final String subresource;

        Right(String verb, String subresource) {
            this.verb = verb;
            this.subresource = subresource;
        }
    }

    /** @param token the caller's Kubernetes token, which goes to the operator and to no pod */
    public record Caller(UserInfo user, String token) {
        @Override
        public String toString() {
            return user.getUsername();
        }
    }

    private record Credential(String digest, List<String> audiences) {}

    /** @param name empty for the whole namespace */
    private record Question(UserInfo user, Right right, String namespace, String name) {}

    private final KubernetesClient client;
    private final AsyncCache<Credential, Optional<UserInfo>> users = briefly();
    private final AsyncCache<Question, Boolean> answers = briefly();

    public CallerReviews(KubernetesClient client) {
        this.client = client;
    }

    /** URLs end up in logs, so a token in one must be of no use at the API server. */
    public Caller identify(Exchange exchange, boolean takesQuery) {
        Optional<String> header = exchange.bearer().filter(token -> !token.isEmpty());
        if (header.isPresent()) {
            var forUs = review(header.get(), List.of(AUDIENCE));
            var forKubernetes = review(header.get(), List.of());
            return await(forUs)
                    .or(() -> await(forKubernetes))
                    .map(user -> new Caller(user, header.get()))
                    .orElseThrow(() -> ProblemKind.UNAUTHORIZED.because("Kubernetes does not accept this token."));
        }
        String token = exchange.query().getValue("token");
        if (token == null || token.isEmpty() || !takesQuery) {
            throw ProblemKind.UNAUTHORIZED.because(
                    "Send a Kubernetes token as 'Authorization: Bearer TOKEN'. Only connect also takes ?token=.");
        }
        return await(review(token, List.of(AUDIENCE)))
                .map(user -> new Caller(user, token))
                .orElseThrow(() -> ProblemKind.UNAUTHORIZED.because("?token= takes only a valid Kubernetes token for "
                        + "the audience porthole: kubectl create token NAME --audience porthole."));
    }

    public void require(UserInfo user, String namespace, String name, Right... rights) {
        Map<Right, CompletableFuture<Boolean>> asked = new EnumMap<>(Right.class);
        for (Right right : rights) {
            asked.put(right, ask(new Question(user, right, namespace, name)));
        }
        asked.forEach((right, allowed) -> {
            if (!await(allowed)) {
                throw ProblemKind.FORBIDDEN.because("%s may not %s browsersessions%s in namespace %s."
                        .formatted(
                                user.getUsername(),
                                right.verb,
                                right.subresource.isEmpty() ? "" : "/" + right.subresource,
                                namespace));
            }
        });
    }

    public boolean may(UserInfo user, SessionKey key, Right right) {
        return await(ask(new Question(user, right, key.namespace(), key.name())));
    }

    /** Most rights are for a whole namespace, and then one answer serves all its sessions. */
    public boolean mayUse(UserInfo user, SessionKey key, Right right) {
        return may(user, new SessionKey(key.namespace(), ""), right) || may(user, key, right);
    }

    private CompletableFuture<Optional<UserInfo>> review(String token, List<String> audiences) {
        return users.get(new Credential(digest(token), audiences), _ -> {
            // spotless:off
            TokenReviewStatus status = client.tokenReviews().create(new TokenReviewBuilder()
                    .withNewSpec().withToken(token).withAudiences(audiences).endSpec()
                    .build()).getStatus();
            // spotless:on
            boolean accepted = Boolean.TRUE.equals(status.getAuthenticated())
                    && status.getAudiences().containsAll(audiences);
            return accepted ? Optional.of(status.getUser()) : Optional.empty();
        });
    }

    private CompletableFuture<Boolean> ask(Question question) {
        UserInfo user = question.user;
        // spotless:off
        return answers.get(question, _ -> client.authorization().v1().subjectAccessReview()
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
                .getStatus().getAllowed());
        // spotless:on
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw ProblemKind.UNAVAILABLE.because("The API server could not be asked about the caller. Try again.");
        }
    }

    private static String digest(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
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
