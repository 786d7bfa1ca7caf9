package dev.porthole.agent.page.dom;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code web/bundles/core.ts} does with one element, which each of its functions takes first. */
public interface ElementScript {
    enum Alignment {
        CENTER,
        END,
        START
    }

    enum KeyUse {
        LINE,
        LINES,
        CHOICE,
        NONE
    }

    enum Press {
        /** The guard has seen it reach the element, and has stood down. */
        LANDED,
        HELD,
        SLIPPED,
        ELSEWHERE
    }

    /**
     * @param scroll null to leave the scroll position alone
     * @param framed whether to give all points, for a frame whose parent may cover some
     */
    record Aiming(@Nullable Alignment scroll, boolean mustBeEnabled, boolean framed) {}

    record Aimed(Element surface, List<Point> points) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
    @JsonSubTypes({@JsonSubTypes.Type(ClickPlan.Pressable.class), @JsonSubTypes.Type(ClickPlan.ClosedOption.class)})
    sealed interface ClickPlan {
        /** @param armed whether the press may follow the mouse at once */
        record Pressable(
                Element element, Aimed aimed, @Nullable Boolean checked, boolean armed) implements ClickPlan {}

        record ClosedOption(Element select, int index) implements ClickPlan {}
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "is")
    @JsonSubTypes({@JsonSubTypes.Type(ChoicePlan.Native.class), @JsonSubTypes.Type(ChoicePlan.Drawn.class)})
    sealed interface ChoicePlan {
        record Native(Element select, List<Integer> indexes) implements ChoicePlan {}

        record Drawn(@Nullable Element hiddenSelect) implements ChoicePlan {}
    }

    record Clicked(@Nullable Boolean checked, boolean needsOwnClick) {}

    record TypingPlan(
            Field field, List<Element> dateParts, @Nullable Aimed aimed) {}

    record Entered(Field.Content content, DocumentScript.Effects effects) {}

    record KeyPlan(boolean empty, boolean undetectable, boolean code) {}

    record Remains(String held, boolean digits, boolean value, boolean valueOrZero) {}

    record Option(int index, String value) {}

    record FileInput(Element element, boolean multiple) {}

    // spotless:off
    // What and where it is
    Element itself();
    String describe();
    void noteAsFound();
    boolean isStillAsFound();
    Rect reveal(boolean scroll);
    List<Rect> boxesOutside(List<Rect> boxes);
    List<@Nullable Point> pointsOutside(List<? extends @Nullable Point> points);

    // The mouse
    void noteTarget();
    Aimed aim(Aiming how);
    Aimed aimAndWatch(Aiming how);
    boolean isUnderMouse(Point point, boolean still);
    ClickPlan prepareClick(Aiming how);
    boolean armUnderMouse(Point point, boolean still);
    Press whereIsPress(Point point);
    Clicked afterClick(Element surface);

    // The focus
    boolean hasFocus();
    boolean isActiveElement();
    void focus();
    void requireFocus();

    // Text
    KeyUse keyUse();
    boolean hasSelected(String text);
    Field fieldOf();
    TypingPlan prepareTyping(boolean date, @Nullable Aiming how);
    @Nullable String beforeInsert(boolean clear);
    boolean ensureFocus();
    boolean takesKeys();
    Field fieldAfterClick();
    void caretToEnd();
    void selectContent();
    boolean selectIfFilled();
    Remains remains();
    KeyPlan beforeKeys(String text, boolean cleared);
    boolean tookPlainly(String character);
    boolean guardKeys(List<String> characters);
    int endKeyGuard();
    boolean keepCaret(String key, int typed, boolean last);
    boolean tookText(@Nullable String echo);
    boolean paste(String text);
    void pick(String text);
    String heldText();
    Field.Content contentOf();
    Entered afterTyping();

    // Dates, sliders and files
    int partValue();
    double grabSlider(String goal);
    double sliderValue();
    @Nullable FileInput fileInputOf();

    // Selects
    ChoicePlan prepareChoice(List<String> values);
    void choose(List<Integer> indexes);
    List<Option> chosen();
    boolean hasChosen(String value);
    String labelFor(String value);
    boolean isDropDown();
    void drawListInPage();

    // Lists that the page draws
    @Nullable Element listOf();
    boolean noteOtherOptions();
    boolean isOpenList();
    Element optionOf(String label);
    @Nullable Element searchOf();
    boolean turnPage(boolean toStart);
    boolean isSelected();
    @Nullable Element neighbourOf();
    boolean showsTag(String label);
    boolean awaitsChoice(String label);
    @Nullable List<String> selectedIn(List<String> chosen);

    // Drags and scrolling
    @Nullable Point beginSorting(Element other);
    boolean takesDrags();
    void watchTarget(boolean movesAside);
    void centre();
    boolean isPicture();
    boolean isFrame();
    boolean isPlainPage();
    double pageOf(DocumentScript.Axis axis);
    void scrollBy(double x, double y, boolean pages);
    String layoutAround();
    // spotless:on
}
