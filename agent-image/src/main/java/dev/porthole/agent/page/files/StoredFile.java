package dev.porthole.agent.page.files;

import dev.porthole.agent.support.schema.Doc;
import dev.porthole.agent.support.schema.SchemaName;

/** A staged upload or a finished download. */
@SchemaName("BrowserFileInfo")
public record StoredFile(
        String name,
        @Doc("Where the file is on the browser's machine.") String path,
        long sizeBytes,
        String lane) {}
