package dev.porthole.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.porthole.agent");

    @Test
    void packagesDependOneWay() {
        slices().matching("dev.porthole.agent.(*)..").should().beFreeOfCycles().check(AGENT);
    }

    @Test
    void onlyTheServerKnowsOfJavalin() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..agent.http..", "..agent.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.javalin..")
                .check(AGENT);
    }

    @Test
    void theAgentKnowsNothingOfKubernetes() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.fabric8..", "dev.porthole.operator..")
                .check(AGENT);
    }
}
