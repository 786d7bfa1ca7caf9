package dev.porthole.agent.cli;

import dev.porthole.agent.chromium.extension.ChromeProfiles;
import dev.porthole.agent.chromium.extension.ExtensionHandshake;
import dev.porthole.agent.chromium.extension.ExtensionSetup;
import dev.porthole.agent.support.ChangeSignal;
import java.nio.file.Path;

/** The parts of {@code serve --extension}. */
record OwnChrome(ExtensionSetup setup, ChromeProfiles profiles, ExtensionHandshake handshake, ChangeSignal changes) {

    static OwnChrome in(Path stateDir) {
        ExtensionSetup setup = new ExtensionSetup(stateDir);
        setup.unpack();
        ChangeSignal changes = new ChangeSignal();
        ChromeProfiles profiles = new ChromeProfiles(stateDir, changes);
        return new OwnChrome(setup, profiles, new ExtensionHandshake(profiles, System.out::println), changes);
    }

    /** Tells the person what to do next, and keeps {@code doctor} informed. */
    void listening(int port) {
        changes.listen(() -> setup.report(port, profiles));
        setup.report(port, profiles);
        profiles.list()
                .forEach(
                        it -> System.out.println("The profile '" + it.name() + "' is paired, and connects by itself."));
        System.out.println(setup.steps(handshake.code(port)));
    }
}
