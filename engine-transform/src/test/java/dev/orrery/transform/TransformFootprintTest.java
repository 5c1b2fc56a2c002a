package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a JVM of its own, with its own modules, and without other tests' classes and compiled code. */
class TransformFootprintTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "-Xshare:auto, SCALAR",
        "--limit-modules=java.base, SCALAR",
        "--add-modules=jdk.incubator.vector, VECTOR",
        "--add-modules=jdk.incubator.vector -XX:TieredStopAtLevel=1, SCALAR"
    })
    void theWholeApiWorksInSilenceWithoutUnsafeAndPicksTheKernelThatSuitsTheJvm(String options, String kernel)
            throws Exception {
        List<String> printed =
                ChildJvm.run(directory, options + " -Xlog:class+load:file=classes.txt", ApiTour.class, kernel);
        assertThat(printed)
                .filteredOn(line -> !line.equals("WARNING: Using incubator modules: jdk.incubator.vector"))
                .isEmpty();
        assertThat(Files.readAllLines(directory.resolve("classes.txt")))
                .anyMatch(line -> line.contains(" org.joml.Matrix4x3f "))
                .filteredOn(line -> line.contains(" org.joml.MemUtil")
                        || line.contains(" org.jctools.util.Unsafe")
                        || line.contains(" sun.misc.Unsafe "))
                .isEmpty();
    }

    /** In the interpreter, no escape analysis hides an allocation. */
    @ParameterizedTest
    @ValueSource(strings = {"0", "2"})
    void aSteadyTickAllocatesNothingOnAnyThread(String workers) throws Exception {
        List<String> bytes = ChildJvm.run(directory, "-Xint", SteadyTicks.class, workers);
        assertThat(Long.parseLong(bytes.get(0))).as("the first ticks").isPositive();
        assertThat(Long.parseLong(bytes.get(1))).as("steady ticks").isZero();
    }
}
