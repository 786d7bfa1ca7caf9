package dev.porthole.agent.human.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class InputEventTest {
    private static final String SECRET = "hunter2";

    private static ObjectNode json(String text) {
        return Json.parseObject(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }

    @Provide
    Arbitrary<String> messages() {
        return Arbitraries.of(
                "{'type':'mouse','action':'down','x':1,'y':2,'button':0}",
                "{'type':'wheel','x':1,'y':2,'deltaX':0,'deltaY':9}",
                "{'type':'touch','action':'start','x':1,'y':2}",
                "{'type':'key','action':'down','key':'a','code':'KeyA','text':'a'}",
                "{'type':'text','text':'a'}",
                "{'type':'compose','text':'a'}");
    }

    @Provide
    Arbitrary<String> fields() {
        return Arbitraries.of("type action x y button buttons clickCount modifiers deltaY key keyCode text".split(" "));
    }

    @Provide
    Arbitrary<String> values() {
        return Arbitraries.of(
                "null",
                "true",
                "[]",
                "{}",
                "-1",
                "4.9",
                "5",
                "16385",
                "1e999",
                "-1e999",
                "4294967296",
                "'1'",
                "'" + SECRET + "'");
    }

    @Property(seed = "1", tries = 1_000)
    void aSpoiledMessageIsWithinBoundsOrRefusedByFieldAndUnquoted(
            @ForAll("messages") String message, @ForAll("fields") String field, @ForAll("values") String value) {
        ObjectNode spoiled = json(message).setAll(json("{'" + field + "':" + value + "}"));
        try {
            switch (InputEvent.of(new ViewerMessage(spoiled))) {
                case InputEvent.Mouse mouse -> {
                    assertThat(mouse.button()).isBetween(0, 4);
                    assertOnScreen(mouse.at());
                }
                case InputEvent.Wheel wheel -> {
                    assertThat(Math.abs(wheel.deltaY())).isLessThanOrEqualTo(InputEvent.MAX_PIXELS);
                    assertOnScreen(wheel.at());
                }
                case InputEvent.Touch touch -> assertOnScreen(touch.at());
                case InputEvent.Key key -> {
                    assertThat(key.text()).hasSizeLessThan(4);
                    assertThat(key.keyCode()).isBetween(0, 255);
                }
                case InputEvent.Text _, InputEvent.Composition _ ->
                    assertThat(spoiled.path("text").isTextual()).isTrue();
            }
        } catch (Problem problem) {
            assertThat(problem.kind()).isEqualTo(ProblemKind.INVALID_REQUEST);
            assertThat(problem.detail()).startsWith("Field '" + field + "'").doesNotContain(SECRET);
        }
    }

    @Property(seed = "2", tries = 200)
    void textAndPointsArriveAsTheyWereSent(
            @ForAll @StringLength(max = 50) String text, @ForAll @IntRange(max = InputEvent.MAX_PIXELS) int x) {
        assertThat(InputEvent.of(new ViewerMessage(json("{'type':'text'}").put("text", text))))
                .isEqualTo(new InputEvent.Text(text));
        assertThat(InputEvent.of(new ViewerMessage(
                        json("{'type':'touch','action':'move','y':0.5}").put("x", x))))
                .isEqualTo(new InputEvent.Touch("move", new Point(x, 0.5)));
    }

    private static void assertOnScreen(Point at) {
        assertThat(List.of(at.x(), at.y())).allMatch(it -> it >= 0 && it <= InputEvent.MAX_PIXELS);
    }
}
