package dev.orrery.bench;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Measurements of one thing, one from each round. */
final class Samples {
    private final double[] values;

    Samples(double[] values) {
        this.values = values;
    }

    /** Divides round by round, so that a slow spell of the machine falls on both sides. */
    Samples over(Samples other) {
        return combine(other, (a, b) -> a / b);
    }

    Samples plus(Samples other) {
        return combine(other, Double::sum);
    }

    Samples least(Samples other) {
        return combine(other, Math::min);
    }

    Samples times(double factor) {
        return map(value -> value * factor);
    }

    Samples map(DoubleUnaryOperator operator) {
        return new Samples(Arrays.stream(values).map(operator).toArray());
    }

    private Samples combine(Samples other, DoubleBinaryOperator operator) {
        double[] result = new double[values.length];
        Arrays.setAll(result, i -> operator.applyAsDouble(values[i], other.values[i]));
        return new Samples(result);
    }

    double median() {
        return quantile(0.5);
    }

    double quantile(double share) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        double at = share * (sorted.length - 1);
        return sorted[(int) at] + (at - (int) at) * (sorted[(int) Math.ceil(at)] - sorted[(int) at]);
    }

    static String number(double value) {
        double size = Math.abs(value);
        return String.format(
                Locale.ROOT,
                size >= 100 ? "%,.0f" : size >= 10 ? "%.1f" : size >= 0.1 || size == 0 ? "%.2f" : "%.3f",
                value);
    }

    static String time(double nanos) {
        return nanos >= 1e6
                ? number(nanos / 1e6) + " ms"
                : nanos >= 1e3 ? number(nanos / 1e3) + " us" : number(nanos) + " ns";
    }

    /** Returns the median, and the quartiles as its spread. */
    @Override
    public String toString() {
        return number(median()) + " (" + number(quantile(0.25)) + " to " + number(quantile(0.75)) + ")";
    }
}
