package dev.porthole.agent.cli;

import dev.porthole.agent.chromium.extension.ExtensionSetup;
import dev.porthole.agent.chromium.install.Doctor;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.schema.Json;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Check this machine, and say how to fix what is missing.")
final class DoctorCommand implements Callable<Integer> {
    @Option(
            names = "--extension",
            description = "Check the connection to your own Chrome, which serve --extension uses.")
    boolean extension;

    @Mixin
    MachineOptions machine = new MachineOptions();

    @Override
    public Integer call() {
        List<Doctor.Finding> findings = extension
                ? new ExtensionSetup(machine.stateDir).examine()
                : new Doctor(Programs.onPath(), machine.browserPath, machine.stateDir).examine();
        findings.forEach(finding -> System.out.printf(
                "%-4s  %-12s  %s%n", Json.nameOf(finding.verdict()), finding.subject(), finding.detail()));
        return findings.stream().anyMatch(finding -> finding.verdict() == Doctor.Verdict.FAIL) ? 1 : 0;
    }
}
