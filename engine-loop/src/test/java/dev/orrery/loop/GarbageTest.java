package dev.orrery.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GarbageTest {
    /** A JVM of its own runs the ticks in the interpreter, where the compiler can neither hide nor add an allocation. */
    @ParameterizedTest
    @ValueSource(strings = {"0", "2"})
    void aSteadyTickAllocatesNothingOnAnyThread(String workers, @TempDir Path folder) throws Exception {
        assertThat(outputOf(folder, "-Xint", SteadyTicks.class.getName(), workers))
                .endsWith("0 bytes for 900 sparks", "litter seen: true");
    }

    @Test
    void memoryReturnsAfterBursts(@TempDir Path folder) throws Exception {
        List<String> lines = outputOf(
                folder, "-XX:+UseSerialGC", "-XX:MarkSweepDeadRatio=0", "-XX:-UseTLAB", Bursts.class.getName());
        assertThat(lines)
                .filteredOn(line -> line.matches(".*: -?\\d+"))
                .as("kilobytes held: %s", lines)
                .hasSize(8)
                .filteredOn(line -> Integer.parseInt(line.replaceAll(".*: ", "")) > 1500)
                .singleElement()
                .matches(line -> line.startsWith("litter"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4900, 7700, 10_500, 20_000})
    void aTickWhoseJobFillsTheHeapThrowsAndTheNextWorksOnceMemoryIsFree(int slack, @TempDir Path folder)
            throws Exception {
        // This JVM also lacks the flight recorder's module.
        String program = FullHeapTicks.class.getName();
        assertThat(outputOf(
                        folder,
                        "-Xmx8m",
                        "-XX:+UseSerialGC",
                        "--limit-modules=java.base",
                        program,
                        Integer.toString(slack)))
                .containsSubsequence("threw: true", "later system ran: 1", "entities: 1");
    }

    private static List<String> outputOf(Path folder, String... arguments) throws Exception {
        Path output = folder.resolve("output.txt");
        ProcessBuilder command = new ProcessBuilder(System.getProperty("java.home") + "/bin/java");
        command.command().addAll(List.of(arguments));
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            process.waitFor();
        } finally {
            process.destroyForcibly();
        }
        return Files.readAllLines(output);
    }
}
