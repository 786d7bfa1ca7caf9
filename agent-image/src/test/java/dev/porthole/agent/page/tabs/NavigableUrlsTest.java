package dev.porthole.agent.page.tabs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.protocol.Scope;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NavigableUrlsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "file:///etc/passwd",
                " FILE:///a",
                "chrome://settings",
                "view-source:http://a.test",
                "data:text/html,a",
                "about:version"
            })
    void onlyFullScopeLeavesTheWeb(String url) {
        assertThat(NavigableUrls.check(url, Scope.FULL)).isEqualTo(url.strip());
        assertThatThrownBy(() -> NavigableUrls.check(url, Scope.AGENT))
                .hasMessageContaining("only http, https and about:blank");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "example.test", "localhost:3000", "localhost:3000/a", "//a.test", "/path"})
    void aUrlNeedsItsScheme(String url) {
        assertThatThrownBy(() -> NavigableUrls.check(url, Scope.FULL)).hasMessageContaining("absolute URL");
    }
}
