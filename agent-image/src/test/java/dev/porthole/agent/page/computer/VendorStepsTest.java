package dev.porthole.agent.page.computer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.Point;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.input.Keys;
import dev.porthole.agent.page.input.Mouse;
import dev.porthole.agent.support.schema.Json;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VendorStepsTest {
    private static final Point SPOT = new Point(1, 2);

    private static List<Step> steps(String vendor, String json) throws Exception {
        JsonNode given = Json.MAPPER.readTree(json.replace('\'', '"'));
        return vendor.equals("anthropic") ? AnthropicSteps.of(given) : OpenAiSteps.of(given);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            anthropic | {'action':'left_click','coordinate':[1,2],'text':'shift'}
            anthropic | {'action':'left_click','coordinate':[1,2],'key':'Shift_L'}
            anthropic | {'type':'tool_use','id':'t','name':'computer','input':{'action':'left_click','coordinate':[1,2],'text':'shift'}}
            anthropic | {'type':'tool_use','name':'left_click','toolset_name':'computer','caller':{},'input':{'coordinate':[1,2],'text':'shift'}}
            openai    | {'type':'click','button':'left','x':1,'y':2,'keys':['SHIFT']}
            openai    | [{'type':'click','button':'left','x':1,'y':2,'keys':['SHIFT']}]
            openai    | {'type':'computer_call','pending_safety_checks':[],'action':null,'actions':[{'type':'click','x':1,'y':2,'keys':['SHIFT']}]}
            openai    | {'type':'computer_call','call_id':'c','status':'completed','action':{'type':'click','x':1,'y':2,'keys':['SHIFT']}}
            """)
    void everyFormOfACallMeansTheSame(String vendor, String json) throws Exception {
        assertThat(steps(vendor, json))
                .containsExactly(new Step.Click(SPOT, Mouse.Button.LEFT, 1, Keys.parse("text", "Shift")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            anthropic | {'action':'key','text':'ctrl+shift+t'}          | Control+Shift+T
            anthropic | {'action':'key','text':'ctrl+A'}                | Control+a
            anthropic | {'action':'key','text':'ctrl++'}                | Control++
            anthropic | {'action':'key','text':'+'}                     | +
            anthropic | {'action':'key','text':'super'}                 | Meta
            anthropic | {'action':'key','text':'Page_Down KP_Enter'}    | PageDown Enter
            openai    | {'type':'keypress','keys':['A']}                | a
            openai    | {'type':'keypress','keys':['SHIFT','A']}        | Shift+A
            openai    | {'type':'keypress','keys':['ARROWLEFT','ALT']}  | Alt+ArrowLeft
            openai    | {'type':'keypress','keys':['CMD','ESC']}        | Meta+Escape
            """)
    void keysAreReadInEachVendorsSpelling(String vendor, String json, String chords) throws Exception {
        assertThat(steps(vendor, json))
                .map(step -> Shortcuts.nameOf(((Step.Press) step).keys().chord()))
                .containsExactly(chords.split(" ", -1));
    }

    @Test
    void amountsBecomePixelsAndMilliseconds() throws Exception {
        assertThat(steps("anthropic", "{'action':'scroll','scroll_direction':'left','scroll_amount':3}"))
                .containsExactly(new Step.Scroll(null, -300, 0, Keys.NONE));
        assertThat(steps("anthropic", "{'action':'wait','duration':0.25}")).containsExactly(new Step.Wait(250));
        assertThat(steps("anthropic", "{'action':'zoom','region':[1,2,11,22]}"))
                .containsExactly(new Step.Zoom(new Rect(1, 2, 10, 20)));
        assertThat(steps("anthropic", "{'action':'left_click_drag','coordinate':[1,2]}"))
                .containsExactly(new Step.Drag(null, List.of(SPOT), Keys.NONE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            anthropic | {'action':'fly'}                                   | Unknown action "fly"
            anthropic | {'coordinate':[1,2]}                               | 'anthropic.action' is required
            anthropic | {'type':'tool_use','name':'bash','input':{}}       | Unknown action "bash"
            anthropic | {'action':'screenshot','text':'a'}                 | Unknown field 'text'
            anthropic | {'action':'mouse_move'}                            | 'coordinate' is required
            anthropic | {'action':'left_click','coordinate':[1]}           | 'coordinate' must be [x, y]
            anthropic | {'action':'left_click','coordinate':[-1,2]}        | 'coordinate' must be [x, y]
            anthropic | {'action':'key','text':'ctrl+hello'}               | "hello" is no key
            anthropic | {'action':'key','text':'ctrl+'}                    | "" is no key
            anthropic | {'action':'wait','duration':101}                   | 'duration' must be from 0 to 100
            anthropic | {'action':'zoom','region':[5,5,5,9]}               | x1 over x0
            anthropic | 'screenshot'                                       | must be an object
            openai    | [{'type':'wait'},{'type':'fly'}]                   | Unknown action "fly" in 'openai[1]'
            openai    | {'type':'move','x':1,'y':2,'z':3}                  | Unknown field 'z'
            openai    | {'type':'drag','path':[{'x':1,'y':2}]}             | 'path' must have 2 to 200
            openai    | {'type':'keypress','keys':[]}                      | 'keys' must have 1 to 8
            openai    | {'actions':[]}                                     | 1 to 50 actions
            openai    | {'action':{'type':'wait'},'pending_safety_checks':[{}]} | acknowledged
            """)
    void aFaultIsRefusedByName(String vendor, String json, String complaint) {
        assertThatThrownBy(() -> steps(vendor, json)).isInstanceOfSatisfying(Problem.class, problem -> {
            assertThat(problem.kind()).isEqualTo(ProblemKind.INVALID_REQUEST);
            assertThat(problem.detail()).contains(complaint);
        });
    }
}
