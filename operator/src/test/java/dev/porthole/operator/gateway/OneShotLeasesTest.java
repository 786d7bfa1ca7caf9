package dev.porthole.operator.gateway;

import static dev.porthole.operator.gateway.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.porthole.operator.gateway.routes.OneShotLeases;
import dev.porthole.operator.gateway.routes.SessionClient;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OneShotLeasesTest {
    @Test
    void renewalsReachMaxTtlAndNeverPassIt() throws Exception {
        try (FixtureApi api = new FixtureApi();
                KubernetesClient client = Gateway.client(api.config())) {
            OneShotLeases leases = new OneShotLeases(
                    new SessionClient(client, Clock.systemUTC()), Duration.ofSeconds(1), Duration.ofSeconds(2));

            OneShotLeases.Lease lease = leases.take("team", JsonNodeFactory.instance.objectNode(), "robot");
            // The sixth renewal comes after two seconds at the soonest, when a whole lease more would be three.
            eventually().until(() -> api.ttls.size() > 6);
            lease.release();
            eventually().until(() -> leases.count() == 0);

            assertThat(api.ttls).startsWith("1s").endsWith("2s").containsOnly("1s", "2s");
        }
    }
}
