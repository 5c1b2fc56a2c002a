package dev.orrery.transform;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackageOrderTest {
    private static final List<String> ORDER =
            List.of("jobs", "ecs", "loop", "transform", "motion", "render", "spatial", "animation");
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.orrery");

    private static String[] patterns(List<String> names) {
        return names.stream().map(name -> "dev.orrery." + name + "..").toArray(String[]::new);
    }

    private static List<String> usesOfLaterPackages(List<String> order) {
        List<String> uses = new ArrayList<>();
        for (int end = 1; end < order.size(); end++) {
            uses.addAll(noClasses()
                    .that()
                    .resideInAnyPackage(patterns(order.subList(0, end)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(patterns(List.of(order.get(end))))
                    .evaluate(LIBRARY)
                    .getFailureReport()
                    .getDetails());
        }
        return uses;
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        assertThat(usesOfLaterPackages(ORDER)).isEmpty();
    }

    @Test
    void everyClassIsInOneOfTheOrderedPackages() {
        classes().should().resideInAnyPackage(patterns(ORDER)).check(LIBRARY);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.orrery.(**)").should().beFreeOfCycles().check(LIBRARY);
    }

    @Test
    void theInternalPackagesOfTransformHaveAnOrderToo() {
        List<String> order = Stream.of("kernel", "graph", "space", "pass")
                .map(name -> "transform.internal." + name)
                .toList();
        assertThat(usesOfLaterPackages(order)).isEmpty();
    }

    @Test
    void aWrongOrderIsFoundOut() {
        assertThat(usesOfLaterPackages(List.of("ecs", "jobs"))).isNotEmpty();
        assertThat(usesOfLaterPackages(List.of("loop", "ecs"))).isNotEmpty();
        assertThat(usesOfLaterPackages(List.of("transform", "loop"))).isNotEmpty();
    }
}
