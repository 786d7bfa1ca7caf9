package dev.porthole.agent.page.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class CrawlScopeTest {
    @Test
    void aDomainTakesInItsSubdomainsButNotLookalikes() {
        CrawlScope domains = CrawlScope.of(List.of("Example.com", "*.bücher.example", "[::1]:8080"));
        assertThat(List.of(
                        "https://example.com/",
                        "http://me:pw@docs.example.com:81/a|b",
                        "https://xn--bcher-kva.example/",
                        "http://[::1]:8080/"))
                .allMatch(domains::allow);
        assertThat(List.of(
                        "https://notexample.com/",
                        "https://example.com.other.test/",
                        "https://example.com@other.test/",
                        "https://other.test/@example.com",
                        "http://[::1]/",
                        "file://example.com/a",
                        "mailto:me@example.com"))
                .noneMatch(domains::allow);
    }

    @Test
    void whatIsNotAHostIsRefusedByName() {
        for (String name : List.of("https://example.com", "example.com/docs", "", "a..b")) {
            assertThatThrownBy(() -> CrawlScope.of(List.of(name))).hasMessageContaining("'" + name + "' is not one");
        }
    }
}
