package dev.porthole.operator.gateway.sessions;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.common.Problem;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.gateway.directory.SessionKey;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.kube.Labels;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sessions that live as long as a socket. Each has a short {@code ttl} that this gateway keeps pushing back, so the
 * operator removes it if the gateway dies, and the socket with it.
 */
public final class OneShotLeases {
    private static final Logger LOG = LoggerFactory.getLogger(OneShotLeases.class);

    private final SessionClient sessions;
    private final SessionMaker maker;
    private final GatewayOptions options;
    private final Duration length;
    private final Set<Lease> held = ConcurrentHashMap.newKeySet();

    public OneShotLeases(SessionClient sessions, SessionMaker maker, GatewayOptions options) {
        this.sessions = sessions;
        this.maker = maker;
        this.options = options;
        this.length = options.lease();
    }

    public Lease take(String namespace, ObjectNode spec, String user, Patience patience) throws InterruptedException {
        spec.put("ttl", ttlAt(Duration.ZERO).toSeconds() + "s").put("deleteAfterExpiry", true);
        Lease lease = new Lease(
                maker.make(
                        SessionClient.newKey(namespace, "connect"),
                        spec,
                        Map.of(Labels.CREATED_BY, user, Labels.ONE_SHOT, "true"),
                        patience),
                System.nanoTime());
        held.add(lease);
        Thread.startVirtualThread(lease::keep);
        return lease;
    }

    public int count() {
        return held.size();
    }

    private Duration ttlAt(Duration age) {
        return options.withinMaxTtl(age.plus(length));
    }

    public final class Lease {
        private final BrowserSession session;
        private final long start;
        private final CountDownLatch released = new CountDownLatch(1);

        private Lease(BrowserSession session, long start) {
            this.session = session;
            this.start = start;
        }

        public BrowserSession session() {
            return session;
        }

        /** Returns at once. The session is deleted aside. */
        public void release() {
            released.countDown();
        }

        private void keep() {
            try {
                Duration pause = length.dividedBy(3);
                while (!released.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    pause = length.dividedBy(renew() ? 3 : 15);
                }
                sessions.delete(SessionKey.of(session));
            } catch (Problem | InterruptedException e) {
                LOG.warn("Session {} is left to expire: {}", SessionKey.of(session), e.getMessage());
            } finally {
                held.remove(this);
            }
        }

        /** A ttl counts from creation, so no clock needs to agree with the operator's for this. */
        private boolean renew() {
            try {
                sessions.setTtl(session, ttlAt(Duration.ofNanos(System.nanoTime() - start)));
                return true;
            } catch (Problem e) {
                LOG.warn("Cannot extend session {}: {}", SessionKey.of(session), e.getMessage());
                return false;
            }
        }
    }
}
