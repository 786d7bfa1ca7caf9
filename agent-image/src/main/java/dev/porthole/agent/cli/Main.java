package dev.porthole.agent.cli;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.Problem;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "porthole-agent",
        description = "Runs one browser behind a REST, MCP and CDP API.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {ServeCommand.class, InstallCommand.class, DoctorCommand.class, WarmUpCommand.class})
public final class Main {
    static final String VERSION = requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unreleased");

    private Main() {}

    public static void main(String[] args) {
        // Jetty would start the whole of JMX to find this out.
        System.setProperty("org.eclipse.jetty.util.referencesPerCacheLine", "16");
        ServeCommand inPod = ServeCommand.ofPlainPod(List.of(args), System.getenv());
        System.exit(inPod == null ? parseAndRun(args) : run(inPod));
    }

    private static int parseAndRun(String[] args) {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(failure))
                .execute(args);
    }

    private static int run(ServeCommand command) {
        try {
            return command.call();
        } catch (InterruptedException | RuntimeException e) {
            return fail(e);
        }
    }

    private static int fail(Exception failure) {
        System.err.println("error: " + Problem.of(failure).detail());
        return 1;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"porthole-agent " + VERSION};
        }
    }
}
