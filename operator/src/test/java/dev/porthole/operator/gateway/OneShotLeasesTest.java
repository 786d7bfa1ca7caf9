package dev.porthole.operator.gateway;

import static dev.porthole.operator.gateway.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.porthole.operator.gateway.http.GatewayOptions;
import dev.porthole.operator.gateway.proxy.Patience;
import dev.porthole.operator.gateway.sessions.OneShotLeases;
import dev.porthole.operator.gateway.sessions.SessionClient;
import dev.porthole.operator.gateway.sessions.SessionMaker;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OneShotLeasesTest {
    @Test
    void renewalsReachMaxTtlAndNeverPassIt() throws Exception {
        try (FixtureApi api = new FixtureApi();
                KubernetesClient client = Gateway.client(api.config())) {
            SessionClient sessions = new SessionClient(client, Clock.systemUTC());
            GatewayOptions options = new GatewayOptions(
                    null,
                    null,
                    URI.create("http://operator"),
                    0,
                    Duration.ZERO,
                    Duration.ofSeconds(1),
                    Duration.ofSeconds(2),
                    Set.of(),
                    Rig.ON_DEMAND,
                    null);
            OneShotLeases leases = new OneShotLeases(sessions, new SessionMaker(sessions, Clock.systemUTC()), options);

            OneShotLeases.Lease lease = leases.take(
                    "team",
                    JsonNodeFactory.instance.objectNode(),
                    "robot",
                    Patience.of(null, Patience.START, () -> false));
            // The sixth renewal comes after two seconds at the soonest, when a whole lease more would be three.
            eventually().until(() -> api.ttls.size() > 6);
            lease.release();
            eventually().until(() -> leases.count() == 0);

            assertThat(api.ttls).startsWith("1s").endsWith("2s").containsOnly("1s", "2s");
        }
    }
}
