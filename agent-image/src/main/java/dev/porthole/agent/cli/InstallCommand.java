package dev.porthole.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.porthole.agent.chromium.install.PackageManager;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "install",
        description = "Install what the agent needs.",
        subcommands = InstallCommand.InstallBrowser.class)
final class InstallCommand {
    @Command(
            name = "browser",
            description = "Install Chromium, Xvfb and fonts with the system's package manager (Linux only).")
    static final class InstallBrowser implements Callable<Integer> {
        @Option(names = "--yes", description = "Do not ask first.")
        boolean yes;

        @Option(names = "--print-only", description = "Show the command, and run nothing.")
        boolean printOnly;

        @Option(
                names = "--package-manager",
                paramLabel = "apt|dnf|apk",
                description = "The package manager to use. Default: the one that is installed.")
        @Nullable
        PackageManager chosen;

        @Override
        public Integer call() throws IOException, InterruptedException {
            if (!System.getProperty("os.name").equals("Linux")) {
                throw refusal(
                        "This works only on Linux. Install Chrome or Chromium yourself, and name it with --browser-path.");
            }
            Programs programs = Programs.onPath();
            PackageManager manager = Optional.ofNullable(chosen)
                    .or(() -> PackageManager.detect(programs))
                    .orElseThrow(() -> refusal(
                            "Found none of apt-get, dnf and apk. Install Chromium, Xvfb and the Noto fonts yourself."));
            Path osRelease = Path.of("/etc/os-release");
            String script = manager.command(
                    Files.exists(osRelease) ? Files.readString(osRelease) : "", System.getProperty("os.arch"));
            boolean root = Programs.uid() == 0;
            System.out.println(root ? script : "sudo sh -c '" + script + "'");
            if (printOnly) {
                return 0;
            }
            if (programs.find(manager.program()).isEmpty()) {
                throw refusal(manager.program()
                        + " is not installed here. Leave --package-manager out to use the one that is.");
            }
            if (!root && programs.find("sudo").isEmpty()) {
                throw refusal("Installing needs root, and there is no sudo. Run this again as root.");
            }
            if (!yes && !confirmed()) {
                throw refusal("Nothing was installed. Answer y, or pass --yes.");
            }
            List<String> command = root ? List.of("/bin/sh", "-c", script) : List.of("sudo", "/bin/sh", "-c", script);
            int code = new ProcessBuilder(command).inheritIO().start().waitFor();
            if (code != 0) {
                throw refusal(manager.program() + " failed with code " + code + ". Its output above says why.");
            }
            System.out.println("Installed. Run the doctor command to check the result.");
            return 0;
        }

        private static boolean confirmed() throws IOException {
            System.out.print("Run it? [y/N] ");
            System.out.flush();
            String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
            return answer != null && answer.strip().matches("(?i)y(es)?");
        }

        private static Problem refusal(String detail) {
            return ProblemKind.INSTALL_REQUIRED.because(detail);
        }
    }
}
