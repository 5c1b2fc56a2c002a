package dev.orrery.gltf;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file, on its way to {@link GltfReader}, which adds the file's name. */
final class Defect extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_QUOTE = 120;

    Defect(String cause) {
        super(cause);
    }

    /** Passes on the engine's refusal of what is at {@code where} in the file. */
    static Defect from(IllegalArgumentException refusal, String where) {
        return new Defect(where + " is invalid: " + refusal.getMessage());
    }

    /** Returns a property that the specification requires. */
    static <T> T required(@Nullable T value, String where) {
        if (value == null) {
            throw new Defect(where + " is missing");
        }
        return value;
    }

    /** Follows the index found at {@code where} into the array called {@code name}. */
    static <T> T element(@Nullable List<T> array, String name, @Nullable Integer index, String where) {
        List<T> elements = orEmpty(array);
        int at = required(index, where);
        if (at < 0 || at >= elements.size()) {
            throw new Defect(where + " refers to " + name + "[" + at + "], but "
                    + (elements.isEmpty() ? "there are none" : "the last is " + (elements.size() - 1)));
        }
        return elements.get(at);
    }

    static <T> List<T> orEmpty(@Nullable List<T> array) {
        return array == null ? List.of() : array;
    }

    static String orEmpty(@Nullable String name) {
        return name == null ? "" : name;
    }

    static float[] finite(float[] values, String where) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new Defect(where + " holds " + value + ", where a finite 32-bit number is needed");
            }
        }
        return values;
    }

    /** Quotes text from the file, which may be of any length. */
    static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }

    static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? "input error" : reason.toLowerCase(Locale.ROOT);
    }
}
