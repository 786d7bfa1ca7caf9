package dev.porthole.agent;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses AGENT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.porthole.agent");

    @Test
    void packagesDependOneWay() {
        slices().matching("dev.porthole.agent.(**)").should().beFreeOfCycles().check(AGENT);
    }

    /** Each may use those before it. The one exception is that {@code human} knows nothing of {@code logins}. */
    @Test
    void groupsDependFromRightToLeft() {
        List<String> groups =
                List.of("support", "security", "chromium", "page", "logins", "human", "pod", "api", "cli");
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String group : groups) {
            layers = layers.layer(group).definedBy("dev.porthole.agent." + group + "..");
        }
        for (String group : groups.subList(1, groups.size())) {
            Stream<String> before = groups.subList(0, groups.indexOf(group)).stream()
                    .filter(it -> !(group.equals("human") && it.equals("logins")));
            layers = layers.whereLayer(group).mayOnlyAccessLayers(before.toArray(String[]::new));
        }
        layers.whereLayer("support")
                .mayNotAccessAnyLayer()
                .ensureAllClassesAreContainedInArchitecture()
                .check(AGENT);
    }

    @Test
    void readingAndActingSeeJsonOnlyWhereTheySpeakCdp() {
        noClasses()
                .that()
                .resideInAnyPackage("..page.dom", "..page.input", "..page.read")
                .and()
                .haveNameNotMatching(
                        ".*\\.(Bridge|Bundle|World|Element|HiddenStructure|TypingListeners|Grip|Printing|Screenshots|Scripts)(\\$.*)?")
                .should()
                .callMethodWhere(target(owner(assignableTo(JsonNode.class).and(not(equivalentTo(TextNode.class))))))
                .check(AGENT);
    }

    @Test
    void onlyTheServerKnowsOfJavalin() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..agent.api.http..", "..agent.cli..")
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
