package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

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
        Path log = directory.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xlog:class+load:file=classes",
                SteadyTicks.class.getName());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = builder.directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        output = Files.readAllLines(log);
        assertThat(process.exitValue()).as("exit code after %s", output).isZero();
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
