package dev.porthole.agent.cli;

import dev.porthole.agent.chromium.install.Doctor;
import dev.porthole.agent.support.process.Programs;
import dev.porthole.agent.support.schema.Json;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Check this machine, and say how to mend what is missing.")
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    MachineOptions machine = new MachineOptions();

    @Override
    public Integer call() {
        List<Doctor.Finding> findings = new Doctor(Programs.onPath(), machine.browserPath, machine.stateDir).examine();
        findings.forEach(finding -> System.out.printf(
                "%-4s  %-12s  %s%n", Json.nameOf(finding.verdict()), finding.subject(), finding.detail()));
        return findings.stream().anyMatch(finding -> finding.verdict() == Doctor.Verdict.FAIL) ? 1 : 0;
    }
}
