package dev.porthole.agent.page.read;

import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.dom.Dom;
import dev.porthole.agent.page.dom.HiddenStructure;
import dev.porthole.agent.page.dom.Rect;
import dev.porthole.agent.page.dom.Refs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The refs of a tab's frames, each with its box in the tab's viewport, for drawing on a picture. */
record RefLabels(Dom dom, List<Label> all) {
    private static final Bundle<PictureScript> PICTURE = new Bundle<>("picture", PictureScript.class);

    interface PictureScript {
        String annotate(String png, Rect shown, List<Label> labels, String type, @Nullable Integer quality);
    }

    record Label(String ref, Rect box) {}

    static RefLabels of(Dom dom, boolean beyondViewport) {
        List<Label> all = new ArrayList<>();
        dom.anyFrame(world -> {
            new HiddenStructure(world).findAll();
            int needed = world.inPage().prepareLabels(beyondViewport && world.isMain());
            DocumentScript.Labels found = world.inPage().renderLabels(Refs.reserve(world, needed));
            List<Rect> boxes = world.inTab(found.boxes());
            for (int i = 0; i < boxes.size(); i++) {
                all.add(new Label(found.refs().get(i), boxes.get(i)));
            }
            return false;
        });
        return new RefLabels(dom, all);
    }

    /** Takes and gives base64. */
    String drawnOn(String png, Rect shown, String format, @Nullable Integer quality) {
        return dom.main().inPage(PICTURE).annotate(png, shown, all, "image/" + format, quality);
    }
}
