package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ticks run in a JVM of their own, with only the first compiler, whose code hides no allocation. */
class RenderFootprintTest {
    private static List<String> output;
    private static List<String> classes;

    @BeforeAll
    static void tick(@TempDir Path directory) throws Exception {
        output = ChildJvm.run(directory, "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=classes", SteadyTicks.class);
        classes = Files.readAllLines(directory.resolve("classes"));
    }

    @Test
    void aSteadyTickOfTheWholeChainAllocatesNothingOnAnyThread() {
        assertThat(output).contains("0 bytes for 101 instances a tick", "0 bytes for 10001 instances a tick");
    }

    @Test
    void noClassThatUsesUnsafeIsLoaded() {
        assertThat(classes).anyMatch(line -> line.contains(" org.joml.Matrix4f "));
        assertThat(classes).noneMatch(line -> line.contains(" org.joml.MemUtil") || line.contains(" sun.misc.Unsafe "));
    }
}
