package dev.orrery.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.examples.gltf.ExpectedSample;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What the command did, when run in this JVM. */
record Outcome(int status, String out, String err) {
    static final Path ARM = ExpectedSample.FIXTURES.resolve("arm.gltf");

    static Outcome of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    /** Runs {@code run} with the shortest warm-up. */
    static Outcome ofRun(Object... arguments) {
        return of(Stream.concat(Stream.of("run", "--warm-up", 0), Arrays.stream(arguments))
                .toArray());
    }

    /** Asserts a quiet success, and returns the output. */
    String success() {
        assertThat(err).isEmpty();
        assertThat(status).isZero();
        return out;
    }

    void assertRefused(int expectedStatus, String... words) {
        assertThat(err).startsWith("orrery: ").hasLineCount(1).contains(words).doesNotContain("Exception");
        assertThat(out).isEmpty();
        assertThat(status).isEqualTo(expectedStatus);
    }
}
