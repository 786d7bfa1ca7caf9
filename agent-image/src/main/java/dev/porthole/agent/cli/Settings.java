package dev.porthole.agent.cli;

import dev.porthole.agent.chromium.Launch;
import dev.porthole.protocol.Egress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an agent is started with.
 *
 * @param extension whether it works in a person's own Chrome, and runs no browser
 * @param rootToken unused in a pod, whose token comes with its assignment
 * @param egress null for no rules, and in a pod, whose rules come with its assignment too
 */
record Settings(
        Path stateDir,
        @Nullable Path browserPath,
        @Nullable URI cdpUrl,
        boolean extension,
        Launch launch,
        Duration pingInterval,
        @Nullable PodEnvironment pod,
        String rootToken,
        @Nullable Egress egress,
        @Nullable Path credentials) {}
