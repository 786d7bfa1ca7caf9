package dev.porthole.operator;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.porthole.operator.agent.Agents;
import dev.porthole.operator.agent.WarmPods;
import dev.porthole.operator.kube.ApiWriter;
import dev.porthole.operator.kube.Watch;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.porthole.operator");

    @Test
    void packagesDependOneWay() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name : List.of(
                "api",
                "settings",
                "kube",
                "archive",
                "notify",
                "agent",
                "pod",
                "session",
                "context",
                "pool",
                "gateway",
                "cli")) {
            layers = layers.layer(name).definedBy("dev.porthole.operator." + name + "..");
        }
        // spotless:off
        layers.ensureAllClassesAreContainedInArchitecture()
                .whereLayer("api").mayNotAccessAnyLayer()
                .whereLayer("settings").mayOnlyAccessLayers("api")
                .whereLayer("kube").mayOnlyAccessLayers("api")
                .whereLayer("archive").mayOnlyAccessLayers("api", "kube")
                .whereLayer("notify").mayOnlyAccessLayers("api", "kube")
                .whereLayer("agent").mayOnlyAccessLayers("api", "kube", "archive", "notify")
                .whereLayer("gateway").mayOnlyAccessLayers("api", "kube", "archive")
                .whereLayer("context").mayOnlyAccessLayers("api", "kube", "notify")
                .whereLayer("pod").mayOnlyAccessLayers("api", "settings", "kube", "agent")
                .whereLayer("session").mayOnlyAccessLayers("api", "settings", "kube", "agent", "pod")
                .whereLayer("pool").mayOnlyAccessLayers("api", "settings", "kube", "agent", "pod")
                .check(CODE);
        // spotless:on
    }

    @Test
    void reconcilersReachTheApiServerOnlyThroughWatchesAndTheWriter() {
        noClasses()
                .that()
                .resideInAnyPackage("..pod..", "..session..", "..context..", "..pool..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8.kubernetes.client.dsl..")
                .check(CODE);
    }

    @Test
    void partsOfTheGatewayDependOneWay() {
        slices().matching("dev.porthole.operator.(**)")
                .should()
                .beFreeOfCycles()
                .check(CODE);
    }

    @Test
    void observingChangesNothing() {
        noClasses()
                .that()
                .haveSimpleNameEndingWith("Observer")
                .should()
                .accessTargetWhere(target(nameMatching("follow|measureQuiet|podChanged|wake|reserve|note|writeStatus")))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(ApiWriter.class)
                .check(CODE);
    }

    @Test
    void plansKnowNoClientAndNoClock() {
        noClasses()
                .that()
                .haveSimpleNameEndingWith("Plan")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(
                        KubernetesClient.class, ApiWriter.class, Clock.class, Watch.class, Agents.class, WarmPods.class)
                .check(CODE);
    }
}
