package dev.porthole.agent.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where things are on this machine. */
final class MachineOptions {
    static final String STATE_DIR = "PORTHOLE_STATE_DIR";

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            defaultValue = "${env:" + STATE_DIR + ":-${sys:user.home}/.local/state/porthole}",
            description = "Where profiles and files are kept (PORTHOLE_STATE_DIR). Default: ${DEFAULT-VALUE}")
    Path stateDir = Path.of("");

    @Option(
            names = "--browser-path",
            paramLabel = "FILE",
            defaultValue = "${env:PORTHOLE_BROWSER_PATH}",
            description = "The Chromium or Chrome to run (PORTHOLE_BROWSER_PATH). Default: the one on the PATH.")
    @Nullable
    Path browserPath;
}
