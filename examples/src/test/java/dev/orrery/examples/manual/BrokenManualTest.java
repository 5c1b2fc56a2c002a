package dev.orrery.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows that each check of {@link ManualTest} can fail, and says where. */
class BrokenManualTest {
    @TempDir
    Path root;

    @Test
    void codeThatDoesNotCompileAgainstTheExportedApiIsNamed() throws Exception {
        List<Page> pages = page("""
                - In a list:
                  ```java
                  new World().explode();
                  dev.orrery.examples.cli.Main unpublished;
                  dev.orrery.jobs.WorkDeque hidden;
                  ```
                ```java
                import dev.orrery.ecs.*;
                ```
                ```java
                World imported;
                JobHandle notImported;
                ```
                ```
                world.flush(); // no label
                ```
                """);

        assertThat(lines(Programs.problems(pages, Set.of(), root))).containsExactlyInAnyOrder(3, 4, 5, 12, 15);
    }

    @Test
    void aProgramThatThrowsOrGetsAnotherResultIsNamed() throws Exception {
        List<Page> pages = page("""
                ```java
                Transforms.of(new World()).setPosition(Entity.NONE, 0, 0, 0);
                ```
                ```java
                int right = 2_000 + 224; // 2,224
                float wrong = 0.5f; // 0.25
                float outdated = 0.5f; // 0.25
                Matrix4x3f matrix = new Matrix4x3f().setTranslation(1, 2, 3); // at (1, -2, 3)
                Runnable neverRun = () -> {
                    int one = 1; // 1
                };
                ```
                """);

        assertThat(lines(Programs.problems(pages, Set.of("new.md:7"), root))).containsExactly(2, 6, 8, 10);
    }

    @Test
    void linksToMissingFilesAndHeadingsAreNamed() throws IOException {
        List<Page> pages = page("""
                # The `run` command, twice
                # The `run` command, twice
                [a](#the-run-command-twice) [b](new.md#the-run-command-twice-1) `[c](d)`
                [file](old.md)
                [heading](new.md#the-run-command)
                ![picture](images/none.png)
                [reference]: #none
                [outside](..)
                """);

        assertThat(lines(Links.problems(root, pages))).containsExactly(4, 5, 6, 7, 8);
    }

    private List<Page> page(String text) throws IOException {
        Files.writeString(root.resolve("new.md"), text);
        return Page.readFolder(root, root);
    }

    private static List<Integer> lines(List<String> problems) {
        return problems.stream()
                .map(problem -> Integer.valueOf(problem.replaceFirst("(?s)new\\.md:(\\d+): .*", "$1")))
                .toList();
    }
}
