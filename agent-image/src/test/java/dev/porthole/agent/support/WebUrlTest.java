package dev.porthole.agent.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WebUrlTest {
    @Test
    void readsWhatABrowserTakes() {
        assertThat(WebUrl.parse("HTTP://My_App:8080/a[0]|b?c=/d"))
                .contains(new WebUrl(false, "my_app", 8080, "/a[0]|b"));
        assertThat(WebUrl.parse("https://ada:pw@shop.test#a@b")).contains(new WebUrl(true, "shop.test", 443, "/"));
        assertThat(WebUrl.parse("ws://[::1]/feed")).contains(new WebUrl(false, "[::1]", 80, "/feed"));
    }

    @Test
    void anythingElseIsNoWebUrl() {
        assertThat(List.of("", "shop.test", "file:///etc", "http://", "http://a b/", "http://a:b/", "http://a:123456/"))
                .allSatisfy(text -> assertThat(WebUrl.parse(text)).isEmpty());
    }
}
