package dev.porthole.agent.human.neko;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NekoSettingsTest {
    @Test
    void oneAddressNeedsNoList() {
        assertThat(NekoSettings.of(Map.of("PORTHOLE_ICE_SERVERS", "[{\"urls\": \"stun:stun.test:3478\"}]"))
                        .iceServers())
                .containsExactly(new NekoSettings.IceServer(List.of("stun:stun.test:3478"), "", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hunter2                                              | not JSON
            {"credential": "hunter2"}                            | not a list
            [{"urls": [], "credential": "hunter2"}]              | must be stun:
            [{"urls": "turn:ada:hunter2@turn.test"}]             | must be stun:
            [{"urls": "turn:turn.test", "credential": "hunter2"}] | username
            """)
    void badIceServersAreRefusedWithoutTheirPassword(String json, String cause) {
        assertThatThrownBy(() -> NekoSettings.of(Map.of("PORTHOLE_ICE_SERVERS", json)))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }
}
