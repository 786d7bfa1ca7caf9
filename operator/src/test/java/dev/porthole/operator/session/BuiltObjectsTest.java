package dev.porthole.operator.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.porthole.operator.Golden;
import dev.porthole.operator.api.BrowserSession;
import dev.porthole.operator.pod.Admission;
import dev.porthole.operator.settings.Routing;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltObjectsTest {
    private static final Path GOLDEN = Path.of("src/test/resources/golden");

    @ParameterizedTest
    @CsvSource({"empty, INGRESS", "full, HTTP_ROUTE"})
    void aSessionBecomesTheseObjects(String name, Routing.Kind kind) throws IOException {
        BrowserSession session =
                Fixtures.YAML.unmarshal(Files.readString(GOLDEN.resolve(name + ".in.yaml")), BrowserSession.class);
        SessionAccess access = new SessionAccess(session, Fixtures.routing("https://browsers.example.com", kind));
        HasMetadata route = kind == Routing.Kind.INGRESS
                ? access.ingress().orElseThrow()
                : access.httpRoute().orElseThrow();

        assertThat(Admission.objection(session.spec(), Fixtures.SETTINGS.limits()))
                .isEmpty();
        Golden.assertMatches(
                GOLDEN.resolve(name + ".out.yaml"),
                Stream.of(Fixtures.PODS.build(session), access.secret(Fixtures.TOKEN), access.service(), route)
                        .map(Fixtures.YAML::asYaml)
                        .collect(Collectors.joining()));
    }

    @Test
    void withNoPublicUrlNothingIsExposedAndUrlsAreInCluster() {
        SessionAccess access =
                new SessionAccess(Fixtures.session("demo", "uid-1", "{}"), Fixtures.routing("", Routing.Kind.INGRESS));

        assertThat(access.ingress()).isEmpty();
        assertThat(access.httpRoute()).isEmpty();
        assertThat(access.endpoints().cdp()).isEqualTo("ws://demo-browser.shop.svc:2468/v1/browser/cdp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://127.0.0.1:18080", "http://[::1]:8080"})
    void anAddressGivesARouteWithNoHost(String publicUrl) {
        SessionAccess access = new SessionAccess(
                Fixtures.session("demo", "uid-1", "{}"), Fixtures.routing(publicUrl, Routing.Kind.INGRESS));

        assertThat(access.ingress()
                        .orElseThrow()
                        .getSpec()
                        .getRules()
                        .getFirst()
                        .getHost())
                .isNull();
    }
}
