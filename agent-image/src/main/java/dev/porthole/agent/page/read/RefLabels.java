package dev.porthole.agent.page.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.Refs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The refs of a tab's frames, each with its box in the tab's viewport, for drawing on a picture. */
record RefLabels(Dom dom, List<Mark> all) {
    private static final Bundle PICTURE = new Bundle("picture");

    record Mark(String ref, Rect box) {}

    static RefLabels of(Dom dom, boolean beyondViewport) {
        List<Mark> all = new ArrayList<>();
        dom.anyFrame(world -> {
            HiddenStructure hidden = new HiddenStructure(world);
            hidden.findClosedRoots();
            hidden.findListeners();
            JsonNode found = Refs.give(world, "prepareLabels", "renderLabels", beyondViewport && world.isMain());
            List<Rect> boxes =
                    world.inTab(found.path("boxes").valueStream().map(Rect::of).toList());
            for (int i = 0; i < boxes.size(); i++) {
                all.add(new Mark(found.path("refs").path(i).asText(), boxes.get(i)));
            }
            return false;
        });
        return new RefLabels(dom, all);
    }

    /** Takes and gives base64. */
    String drawnOn(String png, Rect shown, String format, @Nullable Integer quality) {
        return dom.main()
                .call(PICTURE, "annotate", png, shown, all, "image/" + format, quality)
                .asText();
    }
}
