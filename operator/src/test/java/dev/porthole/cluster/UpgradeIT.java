package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.api.Condition;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("changes the chart's values")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpgradeIT {
    @Test
    @Order(1)
    void aSessionMovesToAnHttpRouteAndKeepsItsBrowser() throws Exception {
        Cluster.assumeGatewayApi();
        Cluster.install();
        try (Tenant tenant = Tenant.create()) {
            Session session = tenant.session("routed", "{}").awaitReady();
            Map<String, String> urls = session.secret();
            session.execute("window.mark = 'same page'");

            Cluster.install(
                    "routing.mode=PerSession",
                    "routing.kind=HTTPRoute",
                    "routing.httpRoute.parentRefs[0].name=web",
                    "routing.httpRoute.parentRefs[0].namespace=default",
                    "sessionDefaults.pod.resources.limits.memory=3Gi");
            session.awaitCondition(Condition.UP_TO_DATE, "AwaitingNextPod");
            session.awaitReady();

            assertThat(tenant.children()).noneMatch(Ingress.class::isInstance);
            assertThat(session.secret()).isEqualTo(urls);
            assertThat(tenant.kubectl("get", "httproutes", "-o", "name")).contains("routed-browser");
            assertThat(session.execute("window.mark").asText()).isEqualTo("same page");
            assertThat(session.drive()).isEqualTo(Session.DRIVEN);
            session.delete();
            Cluster.eventually()
                    .untilAsserted(() -> assertThat(tenant.kubectl("get", "httproutes", "-o", "name"))
                            .isEmpty());
        }
    }

    @Test
    @Order(2)
    void aNamespaceGoesWhileTheOperatorIsDown() {
        Cluster.installAny();
        Tenant tenant = Tenant.create();
        tenant.context("acme", "{reclaimPolicy: Delete}");
        tenant.session("left", "{context: {name: acme, mode: ReadWrite}, pod: {nodeSelector: {disk: none}}}")
                .awaitReason("Unschedulable");
        Cluster.install("operator.replicas=0");

        Cluster.kubectl("delete", "namespace", tenant.namespace(), "--timeout=120s")
                .succeeded();

        assertThat(Cluster.CLIENT.namespaces().withName(tenant.namespace()).get())
                .isNull();
    }
}
