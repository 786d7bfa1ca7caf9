package dev.porthole.operator.session;

import dev.porthole.operator.agent.AgentTarget;
import dev.porthole.operator.agent.Agents;
import dev.porthole.operator.agent.PodLife;
import dev.porthole.operator.agent.WarmPods;
import dev.porthole.operator.api.BrowserContext;
import dev.porthole.operator.api.BrowserPool;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.api.ContextRef;
import dev.porthole.operator.api.EgressSpec;
import dev.porthole.operator.kube.CredentialSecret;
import dev.porthole.operator.kube.Expectations;
import dev.porthole.operator.kube.Labels;
import dev.porthole.operator.kube.Names;
import dev.porthole.operator.kube.SessionChildren;
import dev.porthole.operator.kube.SessionKeys;
import dev.porthole.operator.kube.Watch;
import dev.porthole.operator.pod.PodDiagnosis;
import dev.porthole.operator.pod.SandboxFallbacks;
import dev.porthole.operator.settings.Routing;
import dev.porthole.operator.settings.Settings;
import dev.porthole.protocol.Egress;
import dev.porthole.protocol.SessionId;
import dev.porthole.protocol.Tokens;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.gatewayapi.v1.HTTPRoute;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Gathers what a pass knows, from caches and from the writes that those have yet to show. It changes nothing. */
final class SessionObserver {
    private static final String BY_CONTEXT = "context";
    private static final String BY_CREDENTIALS = "credentials";
    private static final String BY_SITE_CREDENTIALS = "site-credentials";
    private static final String BY_POOL = "pool";
    private static final String BY_REFUSAL = "refusal";
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(10);

    private final IndexerResourceCache<BrowserSession> sessions;
    private final Watch<Pod, BrowserSession> pods;
    private final Watch<Secret, BrowserSession> secrets;
    private final Watch<Secret, BrowserSession> credentials;
    private final Watch<Secret, BrowserSession> siteCredentials;
    private final Watch<Service, BrowserSession> services;
    private final Watch<Ingress, BrowserSession> ingresses;
    private final Optional<Watch<HTTPRoute, BrowserSession>> httpRoutes;
    private final Watch<BrowserContext, BrowserSession> contexts;
    private final Watch<BrowserPool, BrowserSession> pools;
    private final Agents agents;
    private final WarmPods warmPods;
    private final Expectations expected;
    private final Settings settings;
    private final Routing routing;

    SessionObserver(
            EventSourceContext<BrowserSession> sdk,
            Agents agents,
            WarmPods warmPods,
            Expectations expected,
            Settings settings,
            Consumer<ResourceID> podChanged) {
        this.warmPods = warmPods;
        this.expected = expected;
        this.agents = agents;
        this.settings = settings;
        this.routing = settings.routing();
        IndexerResourceCache<BrowserSession> cache = sdk.getPrimaryCache();
        index(cache, BY_CONTEXT, SessionObserver::contextName);
        index(cache, BY_CREDENTIALS, SessionObserver::credentialsName);
        index(cache, BY_POOL, SessionObserver::poolName);
        index(
                cache,
                BY_REFUSAL,
                session -> Optional.of("")
                        .filter(_ -> RoomQueue.isRefused(session)
                                && Labels.annotation(session, Labels.WAITS).isPresent()));
        cache.addIndexer(
                BY_SITE_CREDENTIALS,
                session -> SessionCredentials.named(session).stream()
                        .map(name -> key(session, name))
                        .toList());
        sessions = cache;
        pools = Watch.ofSpecs(
                BrowserPool.class,
                BrowserSession.class,
                sdk,
                pool -> naming(cache, BY_POOL, pool, pool.getMetadata().getName()));
        pods = Watch.ofPods(BrowserSession.class, sdk, Watch.MANAGED, pod -> {
            Set<ResourceID> concerned = new HashSet<>(Watch.namedBy(pod, Labels.SESSION));
            // Not left to a pass, since a deleted session gets none.
            concerned.forEach(podChanged);
            Labels.annotation(pod, Labels.CONTEXT)
                    .ifPresent(name -> concerned.addAll(naming(cache, BY_CONTEXT, pod, name)));
            return concerned;
        });
        contexts = Watch.of(
                BrowserContext.class,
                BrowserSession.class,
                sdk,
                null,
                context ->
                        naming(cache, BY_CONTEXT, context, context.getMetadata().getName()));
        secrets = children(Secret.class, sdk);
        credentials = Watch.of(
                Secret.class,
                BrowserSession.class,
                sdk,
                Labels.PROXY_CREDENTIALS + "=true",
                secret -> naming(
                        cache, BY_CREDENTIALS, secret, secret.getMetadata().getName()));
        siteCredentials = Watch.of(Secret.class, BrowserSession.class, sdk, CredentialSecret.SELECTOR, secret -> {
            Set<ResourceID> concerned = new HashSet<>(naming(
                    cache, BY_SITE_CREDENTIALS, secret, secret.getMetadata().getName()));
            cache.list(
                            secret.getMetadata().getNamespace(),
                            it -> it.spec().heldContext().isPresent())
                    .map(ResourceID::fromResource)
                    .forEach(concerned::add);
            return concerned;
        });
        services = children(Service.class, sdk);
        // Both kinds of route are watched, so that a change of routing takes the old ones away.
        ingresses = children(Ingress.class, sdk);
        boolean gatewayApi = sdk.getClient().supports(HTTPRoute.class);
        if (!gatewayApi && routing.routesEachSession() && routing.kind() == Routing.Kind.HTTP_ROUTE) {
            throw new IllegalStateException(
                    "routing.kind is HTTPRoute, but the Gateway API's CRDs are not installed. Install them, or set routing.kind to Ingress.");
        }
        httpRoutes = gatewayApi ? Optional.of(children(HTTPRoute.class, sdk)) : Optional.empty();
    }

    List<EventSource<?, BrowserSession>> eventSources() {
        List<EventSource<?, BrowserSession>> sources = new ArrayList<>(List.of(
                pods.source(),
                secrets.source(),
                credentials.source(),
                siteCredentials.source(),
                services.source(),
                ingresses.source(),
                contexts.source(),
                pools.source(),
                agents));
        httpRoutes.ifPresent(watch -> sources.add(watch.source()));
        return sources;
    }

    /** Waits for the session with that UID to have a token. */
    Optional<SessionKeys> awaitKeys(SessionId id, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (true) {
            Optional<SessionKeys> keys = sessions.get(new ResourceID(id.name(), id.namespace()))
                    .filter(session -> session.getMetadata().getUid().equals(id.uid()))
                    .flatMap(session -> SessionAccess.ownToken(session, secrets.find(session, Names.published(session)))
                            .map(root -> new SessionKeys(session, new Tokens(root, id.uid()))));
            if (keys.isPresent() || System.nanoTime() - deadline >= 0) {
                return keys;
            }
            Thread.sleep(BETWEEN_LOOKS);
        }
    }

    Observed observe(
            BrowserSession session,
            SandboxFallbacks fallbacks,
            Function<Pod, Optional<String>> lastWarning,
            Instant now) {
        List<Pod> owned = PoolOffer.ranked(session, expected.complete(session, Pod.class, pods.ownedBy(session)));
        Optional<Pod> pod = owned.stream().findFirst().or(() -> pods.find(session, Names.pod(session)));
        Optional<Secret> secret = published(session, secrets, Secret.class);
        Optional<String> token = SessionAccess.ownToken(session, secret);
        Optional<Secret> login = credentialsName(session).flatMap(it -> credentials.find(session, it));
        Optional<BrowserContext> context = contextName(session).flatMap(name -> contexts.find(session, name));
        Egress egress = EgressPlan.of(session, context, login, settings).rules();
        SessionCredentials signingIn =
                SessionCredentials.of(session, context, name -> siteCredentials.find(session, name));
        Optional<AgentTarget> target = pod.filter(it -> SessionChildren.owned(session, it) && PodDiagnosis.running(it))
                .flatMap(it -> token.map(root -> target(session, it, root, egress, signingIn)));
        return new Observed(
                pod,
                secret,
                published(session, services, Service.class),
                published(session, ingresses, Ingress.class),
                httpRoutes.flatMap(watch -> published(session, watch, HTTPRoute.class)),
                context,
                login,
                signingIn,
                ContextQueue.of(session, rivals(session)),
                RoomQueue.of(session, sessions.byIndex(BY_REFUSAL, key(session, "")), now),
                poolOffer(session, owned),
                target,
                target.map(it ->
                        agents.contact(session, it, Lifecycle.recorded(session).isPresent(), now)),
                pod.filter(it -> fallbacks.awaitsProfile(it, now)).isPresent(),
                pod.filter(it -> PodDiagnosis.slow(it, now)).flatMap(lastWarning));
    }

    private AgentTarget target(
            BrowserSession session, Pod pod, String token, Egress egress, SessionCredentials signingIn) {
        SessionId id = SessionChildren.id(session);
        boolean onDemand = Labels.annotation(session, Labels.MCP_BROWSER).isPresent();
        boolean screenshots = session.spec().timeline() != null
                && Boolean.TRUE.equals(session.spec().timeline().screenshots());
        Instant archivedSince = settings.archive() == null
                ? null
                : Instant.parse(session.getMetadata().getCreationTimestamp());
        return new AgentTarget(
                pod.getMetadata().getUid(),
                pod.getStatus().getPodIP(),
                id,
                token,
                session.spec().url(),
                new SessionAccess(session, routing).publicUrl().orElse(null),
                settings.takeoverUrl(id, onDemand).orElse(null),
                egress,
                session.status().revoked(),
                signingIn.usable(),
                signingIn.check(),
                new AgentTarget.Timeline(screenshots, archivedSince));
    }

    private <R extends HasMetadata> Optional<R> published(
            BrowserSession session, Watch<R, BrowserSession> watch, Class<R> kind) {
        List<R> cached = watch.find(session, Names.published(session)).stream().toList();
        return expected.complete(session, kind, cached).stream().findFirst();
    }

    private PoolOffer poolOffer(BrowserSession session, List<Pod> owned) {
        Optional<BrowserPool> pool = poolName(session).flatMap(name -> pools.find(session, name));
        List<Pod> warm = pool.stream()
                .flatMap(it -> pods.ownedBy(it).stream())
                .filter(warmPods::onOffer)
                .toList();
        return new PoolOffer(pool, warm, owned.stream().skip(1).toList());
    }

    /** Tells, whenever it is asked, whether the pod's address is still its own. */
    Supplier<PodLife> lifeOf(Pod pod) {
        String uid = pod.getMetadata().getUid();
        ResourceID podId = ResourceID.fromResource(pod);
        return () -> pods.source()
                .get(podId)
                .filter(it -> it.getMetadata().getUid().equals(uid))
                .map(PodDiagnosis::life)
                .orElse(PodLife.GONE);
    }

    /** Only a holder's logins outlive their session, so no other is worth a last copy. */
    BooleanSupplier keepsLogins(BrowserSession session) {
        ResourceID id = ResourceID.fromResource(session);
        boolean holder = session.spec().heldContext().isPresent();
        return () -> holder || sessions.get(id).isPresent();
    }

    /** The sessions that name the context that this one wants to hold. */
    List<BrowserSession> rivals(BrowserSession session) {
        return session.spec()
                .heldContext()
                .map(context -> sessions.byIndex(BY_CONTEXT, key(session, context)))
                .orElse(List.of());
    }

    private static <R extends HasMetadata> Watch<R, BrowserSession> children(
            Class<R> kind, EventSourceContext<BrowserSession> sdk) {
        return Watch.of(kind, BrowserSession.class, sdk, Watch.MANAGED, child -> Watch.namedBy(child, Labels.SESSION));
    }

    private static void index(
            IndexerResourceCache<BrowserSession> sessions,
            String index,
            Function<BrowserSession, Optional<String>> named) {
        sessions.addIndexer(
                index,
                session -> named.apply(session).map(name -> key(session, name)).stream()
                        .toList());
    }

    private static Set<ResourceID> naming(
            IndexerResourceCache<BrowserSession> sessions, String index, HasMetadata neighbour, String name) {
        return sessions.byIndex(index, key(neighbour, name)).stream()
                .map(ResourceID::fromResource)
                .collect(Collectors.toSet());
    }

    private static Optional<String> poolName(BrowserSession session) {
        return Optional.ofNullable(session.spec().pool());
    }

    private static Optional<String> contextName(BrowserSession session) {
        return Optional.ofNullable(session.spec().context()).map(ContextRef::name);
    }

    private static Optional<String> credentialsName(BrowserSession session) {
        return Optional.ofNullable(session.spec().egress()).flatMap(EgressSpec::credentialsSecret);
    }

    private static String key(HasMetadata neighbour, String name) {
        return neighbour.getMetadata().getNamespace() + "/" + name;
    }
}
