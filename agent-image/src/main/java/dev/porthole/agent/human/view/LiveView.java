package dev.porthole.agent.human.view;

import dev.porthole.agent.page.files.Attachments;
import dev.porthole.agent.page.files.Downloads;
import dev.porthole.agent.page.files.FileStore;
import dev.porthole.agent.page.files.UnfetchedFiles;

/** What all viewers of one browser share. */
public final class LiveView {
    /** Where the files that pass between people and pages are. */
    public record Files(Attachments attachments, Downloads downloads, FileStore store, UnfetchedFiles unfetched) {}

    final LaneWatcher watcher;
    final Screencasts screencasts;
    final ControlScript controls;
    final Files files;
    final BrowserClipboard clipboard = new BrowserClipboard();
    final PageSizes sizes = new PageSizes();

    public LiveView(LaneWatcher watcher, Screencasts screencasts, ControlScript controls, Files files) {
        this.watcher = watcher;
        this.screencasts = screencasts;
        this.controls = controls;
        this.files = files;
    }
}
