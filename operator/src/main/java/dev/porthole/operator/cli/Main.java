package dev.porthole.operator.cli;

import static java.util.Objects.requireNonNullElse;

import dev.porthole.common.JsonLogs;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "porthole-operator",
        mixinStandardHelpOptions = true,
        versionProvider = Main.JarVersion.class,
        subcommands = {OperatorCommand.class, GatewayCommand.class, WarmUpCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        JsonLogs.install();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) ->
                LoggerFactory.getLogger(Main.class).error("Thread {} failed", thread.getName(), failure));
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, _, _) -> {
                    LoggerFactory.getLogger(Main.class).error("Cannot run: {}", failure.getMessage(), failure);
                    return 1;
                })
                .execute(args));
    }

    static final class JarVersion implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged")};
        }
    }
}
