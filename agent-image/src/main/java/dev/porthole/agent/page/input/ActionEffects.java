package dev.porthole.agent.page.input;

import dev.porthole.agent.page.dom.DocumentScript;
import dev.porthole.agent.page.tabs.Dialog;
import dev.porthole.agent.support.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an action brought about. */
public record ActionEffects(
        @Doc("Where the tab went, if it navigated. Refs of the old page are stale.") @Nullable
        Destination navigated,

        @Doc("A dialog that opened. Answer it with the dialog operation.") @Nullable
        Dialog dialog,

        @Doc("A tab that opened. It is now the lane's current tab.") @Nullable
        OpenedTab openedTab,

        @Doc("A download that began, or the file of a PDF that the tab now shows.") @Nullable
        StartedDownload download,

        @Doc("True when the page asked for a file. Give it with the upload operation, which then needs no element.")
        @Nullable
        Boolean fileChooser,

        @Doc("True when the tab closed itself.") @Nullable Boolean closedTab,

        @Doc("The fields for which the browser's validation did not let a form be sent.") @Nullable
        List<DocumentScript.InvalidField> invalid,

        @Doc("What else the page asked for and did not get, such as a link for another program.") @Nullable
        String note) {

    public record Destination(
            String url,
            String title,

            @Doc("The network error, when the page could not be opened.") @Nullable
            String error) {}

    public record OpenedTab(String id, String url, String title) {}

    public record StartedDownload(
            @Doc("Its name among the files.") String name, String url) {}
}
