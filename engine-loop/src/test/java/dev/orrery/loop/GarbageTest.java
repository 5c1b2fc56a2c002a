package dev.orrery.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GarbageTest {
    /** A JVM of its own runs the ticks in the interpreter, where the compiler can neither hide nor add an allocation. */
    @ParameterizedTest
    @ValueSource(strings = {"0", "2"})
    void aSteadyTickAllocatesNothingOnAnyThread(String workers, @TempDir Path folder) throws Exception {
        Path output = folder.resolve("output.txt");
        ProcessBuilder command = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java", "-Xint", SteadyTicks.class.getName(), workers);
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process ticks = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            ticks.waitFor();
        } finally {
            ticks.destroyForcibly();
        }
        assertThat(Files.readAllLines(output)).endsWith("0 bytes for 300 sparks", "litter seen: true");
    }
}
