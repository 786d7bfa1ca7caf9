package dev.porthole.agent.page.dom;

import dev.porthole.agent.support.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code web/bundles/core.ts} does in a document. The TypeScript says what each function does. */
public interface DocumentScript {
    enum Axis {
        X,
        Y
    }

    enum Listening {
        CLICK,
        DRAG,
        DROP,
        HOVER
    }

    enum Measure {
        VISIBLE,
        ATTACHED
    }

    /** Nodes that the debugger has named. Only as the last argument. */
    record Nodes(List<Integer> backendNodeIds) {}

    record Matches(int rank, List<Element> elements) {}

    record InvalidSelector(int index, String why) {}

    record Focused(Element element, boolean frame, boolean nothing) {}

    record Hit(Element element, @Nullable Point inside) {}

    record Labels(List<String> refs, List<Rect> boxes) {}

    record LoadState(boolean loading, boolean scripted, String type) {}

    record Activity(boolean changed, boolean animating) {}

    record Effects(boolean download, boolean invalid) {}

    record InvalidField(
            String ref,
            String name,
            @Doc("The browser's own message.") String message) {}

    record DragEnd(@Nullable Element element, Point point) {}

    record ScrollPosition(int x, int y, boolean atEnd) {}

    // spotless:off
    // Finding
    Matches bySelector(String css);
    Matches byName(String name, @Nullable String role);
    @Nullable InvalidSelector firstInvalidSelector(List<String> all);
    boolean isPresent(@Nullable String css, @Nullable String text, Measure measure);
    List<String> texts(@Nullable String css, Measure measure);
    List<Element> frames();
    @Nullable Focused focusedTarget();
    @Nullable Hit hitAt(Point point);
    @Nullable Element nativePicker();
    Rect viewport();
    double pixelRatio();

    // Time
    void awaitFrames(int frames);

    // What only the debugger can see
    Object byId(int id);
    @Nullable Object suspectedHosts();
    Element firstOf(Nodes nodes);
    void learnClosedRoots(Nodes roots);
    void learnListeners(List<Listening> kinds, Nodes nodes);

    // Refs: the page counts those that it needs, and is then given the first
    int prepareSnapshot(@Nullable Element root, boolean interactive);
    int prepareCandidates();
    String render(int firstRef);
    int prepareLabels(boolean beyondViewport);
    Labels renderLabels(int firstRef);
    int prepareInvalid();
    List<InvalidField> renderInvalid(int firstRef);

    // What an action has brought about
    LoadState loadState();
    int elementCount();
    void watchChanges(double actionMillis);
    Activity pageActivity();
    boolean isAnimating();
    Effects afterInput();

    // Clicks and keys
    @Nullable String disarm();
    boolean expectProbe();
    boolean wasProbed();
    String heldTogether(List<Element> boxes);

    // Drags
    void watchDrag(List<DragEnd> ends);
    boolean dragStarted();
    boolean isPickedUp();
    boolean dragMoved();
    boolean wasDropped();
    boolean targetSlid();
    boolean droppedOffTarget();
    boolean missedInList();
    boolean pageChanged();

    // Scrolling
    @Nullable Element scrollerOf(@Nullable Element element, Axis axis);
    List<Element> innerScrollers(Axis axis);
    ScrollPosition scrollPosition(@Nullable Element box, double x, double y);
    // spotless:on
}
