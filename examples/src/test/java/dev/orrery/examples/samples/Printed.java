package dev.orrery.examples.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.assertj.core.api.ThrowingConsumer;

final class Printed {
    private Printed() {}

    /** Runs a main method, and returns the lines of its standard output. */
    static List<String> by(ThrowingConsumer<String[]> main) {
        PrintStream original = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, UTF_8));
        try {
            main.accept(new String[0]);
        } finally {
            System.setOut(original);
        }
        return bytes.toString(UTF_8).lines().toList();
    }
}
