package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The Python SDK's client of the gateway. The checks are in sdk/python/tests/test_gateway.py. */
class PythonSdkIT {
    @Test
    void theInstalledWheelCallsEveryRouteOfTheGateway() {
        Command.need(Command.exists("python3"), "python3 is not on the PATH");
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Account robot = Account.with(tenant, "robot", "porthole-editor", "porthole-connect")
                    .forPorthole();
            Map<String, String> environment = Map.of(
                    "GATEWAY",
                    Cluster.API,
                    "NAMESPACE",
                    tenant.namespace(),
                    "TOKEN",
                    robot.token(),
                    "MODULE",
                    "test_gateway");

            assertThat(Command.run(environment, "", List.of("node", "src/test/js/gateway-python.mjs"))
                            .succeeded())
                    .containsPattern("passed: [1-9]");
        }
    }
}
