package dev.orrery.examples.cli;

import java.util.Locale;

/** A reason to stop that the user can act on. Its message is all that they are shown. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
    Refusal(String format, Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments));
    }
}
