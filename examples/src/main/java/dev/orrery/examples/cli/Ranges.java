package dev.orrery.examples.cli;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The numbers that flags accept. */
final class Ranges {
    private Ranges() {}

    static final class Copies implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 1, Integer.MAX_VALUE);
        }
    }

    static final class Ticks implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 1, 1_000_000);
        }
    }

    static final class Workers implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 0, 4096);
        }
    }

    static final class Index implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 0, Integer.MAX_VALUE);
        }
    }

    static final class Time implements ITypeConverter<Float> {
        @Override
        public Float convert(String text) {
            return seconds(text);
        }
    }

    static final class Span implements ITypeConverter<Float> {
        @Override
        public Float convert(String text) {
            float seconds = seconds(text);
            if (seconds < 0) {
                throw new TypeConversionException("'" + text + "' is negative");
            }
            return seconds;
        }
    }

    private static int whole(String text, int least, int most) {
        if (text.matches("[-+]?[0-9]+")) {
            BigInteger value = new BigInteger(text);
            if (value.bitLength() < Integer.SIZE && value.intValue() >= least && value.intValue() <= most) {
                return value.intValue();
            }
        }
        throw new TypeConversionException(
                String.format(Locale.ROOT, "'%s' is not a whole number from %d to %d", text, least, most));
    }

    private static float seconds(String text) {
        float seconds;
        try {
            seconds = new BigDecimal(text).floatValue();
        } catch (NumberFormatException notANumber) {
            seconds = Float.NaN;
        }
        if (!Float.isFinite(seconds)) {
            throw new TypeConversionException("'" + text + "' is not a finite number of seconds, such as 1.5");
        }
        return seconds;
    }
}
