package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs a program of the tests in a JVM of its own. */
final class ChildJvm {
    private ChildJvm() {}

    /** Returns what the program printed, once it has ended well. */
    static List<String> run(List<String> options, Class<?> program, String... arguments) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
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
}
