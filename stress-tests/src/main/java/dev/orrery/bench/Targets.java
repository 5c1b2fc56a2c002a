package dev.orrery.bench;

/** A table of measures against what they must reach and what they aim for. */
final class Targets {
    private final Table table = new Table("Measure", "Median (quartiles)", "Must", "Aim", "Result");

    void atLeast(String measure, Samples found, double must, double aim) {
        add(measure, found, "at least ", must, aim, found.median() >= must, found.median() >= aim);
    }

    void atMost(String measure, Samples found, double must, double aim) {
        add(measure, found, "at most ", must, aim, found.median() <= must, found.median() <= aim);
    }

    /** Adds a measure that has no target. */
    void report(String measure, Samples found) {
        table.row(measure, found, "", "", "reported");
    }

    private void add(
            String measure, Samples found, String bound, double must, double aim, boolean met, boolean aimMet) {
        table.row(
                measure, found, bound + plain(must), plain(aim), !met ? "**missed**" : aimMet ? "aim met" : "must met");
    }

    private static String plain(double value) {
        return value == Math.rint(value) ? Long.toString((long) value) : Double.toString(value);
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
