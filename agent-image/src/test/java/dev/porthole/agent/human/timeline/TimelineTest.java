package dev.porthole.agent.human.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.security.mask.Mask;
import dev.porthole.agent.security.mask.TypedValues;
import dev.porthole.agent.support.schema.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final TypedValues typed = new TypedValues();
    private final Timeline timeline = new Timeline(typed::mask);

    @Test
    void whatPagesDoPushesOutOnlyItsOwnKind() {
        long click = timeline.add(happening(Entry.Kind.OPERATION, "https://a.test/"));
        long last = 0;
        for (int i = 0; i < 200; i++) {
            last = timeline.add(happening(Entry.Kind.NAVIGATION, "https://a.test/" + "x".repeat(8_000)));
        }
        timeline.settleAll();

        assertThat(timeline.after(0, 1_000))
                .hasSizeLessThan(150)
                .extracting(Entry::seq)
                .startsWith(click)
                .endsWith(last)
                .isSorted();
    }

    @Test
    void aSecretThatIsLearnedLaterIsMaskedButNeverTheAgentsOwnWords() {
        timeline.add(happening(Entry.Kind.NAVIGATION, "https://a.test/?p=navigation"));
        timeline.settleAll();
        typed.stored(List.of("navigation", "robot", "a.test"));

        assertThat(timeline.after(0, 1))
                .singleElement()
                .extracting(Entry::by, Entry::kind, Entry::url)
                .containsExactly("robot", Entry.Kind.NAVIGATION, "https://a.test/?p=" + Mask.TEXT);
    }

    @Test
    void aRequestIsMaskedInFieldsThatAreNamedLikeTheAgentsOwn() {
        typed.stored(List.of("hunter2"));
        ObjectNode fields = Json.object();
        fields.putObject("selectors").put("id", "[value=hunter2]");
        timeline.add(Happening.of(
                Entry.Kind.OPERATION, "robot", "default", KeptArguments.of(fields, _ -> false), Entry.OK, ""));
        timeline.settleAll();

        assertThat(timeline.settledAfter(0, 1))
                .singleElement()
                .extracting(Entry::args)
                .asString()
                .contains("[value=" + Mask.TEXT + "]");
    }

    @Test
    void aRequestWhoseTimestampIsNoTimeDoesNotStopTheTimeline() {
        typed.stored(List.of("hunter2"));
        ObjectNode fields = Json.object().put("timestamp", "yesterday").put("name", "hunter2");
        timeline.add(Happening.of(
                Entry.Kind.OPERATION, "robot", "default", KeptArguments.of(fields, _ -> false), "invalid-request", ""));
        timeline.settleAll();

        assertThat(timeline.settledAfter(0, 1))
                .singleElement()
                .extracting(Entry::args)
                .asString()
                .contains(Mask.TEXT)
                .doesNotContain("hunter2");
    }

    @Test
    void aHugeRequestLeavesASmallEntry() {
        ObjectNode fields = Json.object().put("url", "u".repeat(1 << 20));
        var cookies = fields.putArray("cookies");
        IntStream.range(0, 50_000)
                .forEach(i -> cookies.addObject().put("name", "n".repeat(1_000)).put("value", "secret"));

        assertThat(String.valueOf(KeptArguments.of(fields, _ -> false)))
                .hasSizeLessThan(20_000)
                .contains("(1048576 characters)", " more)")
                .doesNotContain("secret");
    }

    private static Happening happening(Entry.Kind kind, String url) {
        return Happening.of(kind, "robot", "default", null, Entry.OK, url);
    }
}
