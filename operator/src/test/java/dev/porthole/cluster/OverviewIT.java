package dev.porthole.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The overview and the gateway's SDK. The tests share one browser, which one of the last deletes. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OverviewIT {
    private static Tenant tenant;
    private static Account person;
    private static Account viewer;
    private static Account nobody;
    private static Session shop;

    @BeforeAll
    static void start() {
        Cluster.install();
        tenant = Tenant.create();
        shop = tenant.session("shop", "{url: 'http://sample-site.default.svc/'}");
        person = Account.with(tenant, "person", "porthole-editor", "porthole-connect")
                .forPorthole();
        viewer = Account.with(tenant, "viewer", "porthole-viewer");
        nobody = Account.with(tenant, "nobody");
        shop.awaitReady();
        tenant.session("newer", "{context: {name: absent, mode: ReadWrite}}").awaitReason("ContextNotFound");
        tenant.session("resting", "{suspend: true}").awaitReason("Suspended");
    }

    @AfterAll
    static void stop() {
        tenant.close();
    }

    @Test
    @Order(1)
    void aCallerSeesOnlyWhatRbacAllows() throws Exception {
        Cluster.eventually()
                .untilAsserted(
                        () -> assertThat(overview(person, "?search=shop").json().findValuesAsText("title"))
                                .containsExactly("Porthole sample site"));
        assertThat(overview(person, "").json().toString())
                .doesNotContain(shop.secret().get("PORTHOLE_TOKEN"));
        JsonNode listed = overview(viewer, "").json();
        assertThat(listed.findValuesAsText("phase")).containsExactly("Pending", "Ready", "Suspended");
        assertThat(listed.findValues("lanes")).isEmpty();
        assertThat(listed.toString()).doesNotContain("\"mayConnect\":true", "\"mayDelete\":true");
        assertThat(overview(nobody, "").json().get("total").asInt()).isZero();
        assertThat(overview(viewer, "?namespace=default").status()).isEqualTo(403);
        assertThat(overview(viewer, "?namespace=").status()).isEqualTo(400);
        assertThat(overview(viewer, "?colour=red").status()).isEqualTo(400);
        assertThat(Account.send("GET", Cluster.API + "/v1/overview", null, "").status())
                .isEqualTo(401);
    }

    @Test
    @Order(1)
    void aViewOutlastsItsFirstTokenButNotItsPersonsRole() {
        Account leaver = Account.with(tenant, "leaver", "porthole-viewer", "porthole-connect")
                .forPorthole();

        assertThat(run("overview-role.mjs", Map.of("TOKEN", leaver.token(), "BINDING", "leaver-porthole-connect"))
                        .lines())
                .contains("open sockets: true", "last token ends within a minute: true");
    }

    @Test
    @Order(2)
    void nobodyWhoWaitsIsHiddenAndASlipDoesNoHarm() {
        Map<String, String> environment = new HashMap<>(shop.secret());
        environment.put("VIEWER", viewer.token());
        environment.put("NOBODY", nobody.token());

        assertThat(run("overview-troubles.mjs", environment).lines())
                .contains("closed lane's hand-off: cancelled", "presses on the page: 1");
    }

    @Test
    @Order(3)
    void aPersonTakesAHandoffOverAndClosesALaneAndASession() {
        assertThat(run("overview.mjs", shop.secret()))
                .contains("hand-off: done", "page: Signed in as **ada**.", "lanes: default", "faults: []");
        assertThat(tenant.kubectl("get", "bs", "-o", "name"))
                .contains("resting")
                .doesNotContain("shop");
    }

    @Test
    @Order(4)
    void thePackedSdkCallsEveryRouteOfTheGateway() {
        assertThat(run("gateway-sdk.mjs", Map.of())).contains("uncalled: []");
    }

    private static Account.Answer overview(Account caller, String query) throws Exception {
        return Account.send("GET", Cluster.API + "/v1/overview" + query, caller.token(), "");
    }

    private static String run(String script, Map<String, String> more) {
        Map<String, String> environment =
                new HashMap<>(Map.of("GATEWAY", Cluster.API, "NAMESPACE", tenant.namespace(), "TOKEN", person.token()));
        environment.putAll(more);
        return Command.run(environment, "", List.of("node", "src/test/js/" + script))
                .succeeded();
    }
}
