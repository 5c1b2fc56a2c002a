package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a JVM of its own, so that no other test's classes or compiled code count. */
class FootprintTest {
    private static List<String> runFrames(String option, int workers) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        option,
                        "-cp",
                        System.getProperty("java.class.path"),
                        SteadyFrames.class.getName(),
                        Integer.toString(workers))
                .redirectErrorStream(true)
                .start();
        try {
            List<String> lines = CompletableFuture.supplyAsync(
                            () -> process.inputReader().lines().toList())
                    .get();
            assertThat(process.waitFor()).as("exit code after %s", lines).isZero();
            return lines;
        } finally {
            process.destroyForcibly();
        }
    }

    /** In the interpreter, no escape analysis hides an allocation, and no deoptimisation adds one. */
    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aScopesSteadyStateAllocatesNothingOnAnyThreadAndALastingHandleLittle(int workers) throws Exception {
        List<String> lines = runFrames("-Xint", workers);
        assertThat(lines).contains("scope: 0 bytes for 64000 items");
        assertThat(Integer.parseInt(lines.get(lines.size() - 1).replace("lasting: ", "")))
                .isBetween(16, 128);
    }

    @Test
    void noClassThatUsesUnsafeIsLoaded() throws Exception {
        List<String> lines = runFrames("-Xlog:class+load", 1);
        assertThat(lines).anyMatch(line -> line.contains(" org.jctools.queues.atomic."));
        assertThat(lines)
                .filteredOn(line -> line.contains(" org.jctools.util.Unsafe") || line.contains(" sun.misc.Unsafe "))
                .isEmpty();
    }
}
