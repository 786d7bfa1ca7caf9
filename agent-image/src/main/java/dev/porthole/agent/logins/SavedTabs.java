package dev.porthole.agent.logins;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.porthole.agent.page.tabs.TabPlace;
import dev.porthole.agent.page.tabs.Tabs;
import dev.porthole.agent.support.Folders;
import dev.porthole.agent.support.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tabs that one session had open, and their stored form. */
record SavedTabs(@Nullable String session, List<TabPlace> places) {
    private static final String FILE = "tabs.json";

    /** Also reads the first release's login state, which has these two fields among its own. */
    static SavedTabs read(JsonNode root) {
        return new SavedTabs(
                root.path("session").textValue(),
                root.path("tabs")
                        .valueStream()
                        .map(tab -> new TabPlace(
                                tab.path("lane").asText(Tabs.DEFAULT_LANE),
                                tab.path("url").asText(),
                                tab.path("current").asBoolean(),
                                tab.path("id").asText()))
                        .toList());
    }

    /** Empty when the context's folder has none that can be read. The operator's copy then serves. */
    static Optional<SavedTabs> in(Path context) {
        Path own = context.resolve(FILE);
        try {
            JsonNode root =
                    StoredFormat.parse(Files.readAllBytes(Files.exists(own) ? own : context.resolve(LoginFile.NAME)));
            return root.has("tabs") ? Optional.of(read(root)) : Optional.empty();
        } catch (IOException | StoredFormat.Unreadable e) {
            return Optional.empty();
        }
    }

    void writeTo(Path context) throws IOException {
        Folders.writeAtomically(context.resolve(FILE), Json.write(toJson()));
    }

    ObjectNode toJson() {
        return StoredFormat.document().put("session", session).putPOJO("tabs", places);
    }
}
