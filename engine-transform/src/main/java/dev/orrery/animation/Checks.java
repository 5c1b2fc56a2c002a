package dev.orrery.animation;

import java.util.Collection;
import java.util.stream.Collectors;

/** Checks of arguments, and their messages. */
final class Checks {
    private static final int MOST_LISTED = 20;

    private Checks() {}

    static double seconds(String what, double seconds) {
        if (!(seconds >= 0) || Double.isInfinite(seconds)) {
            throw new IllegalArgumentException(what + " must be finite and not negative, but is " + seconds + " s.");
        }
        return seconds;
    }

    static double weight(double weight) {
        if (!(weight >= 0 && weight <= 1)) {
            throw new IllegalArgumentException("A layer's weight must be from 0 to 1, but is " + weight + ".");
        }
        return weight;
    }

    static double finite(String what, double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(what + " must be finite, but is " + value + ".");
        }
        return value;
    }

    static float[] finite(String what, float[] values) {
        for (float value : values) {
            finite(what, value);
        }
        return values;
    }

    static IllegalArgumentException unknown(String kind, String name, Collection<String> known) {
        return new IllegalArgumentException("There is no " + kind + " called '" + name + "'. "
                + (known.isEmpty() ? "The set has none." : "The set has " + list(known) + "."));
    }

    static String list(Collection<String> names) {
        return names.stream().limit(MOST_LISTED).collect(Collectors.joining("', '", "'", "'"))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }
}
