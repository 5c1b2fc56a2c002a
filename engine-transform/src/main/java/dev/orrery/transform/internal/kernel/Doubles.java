package dev.orrery.transform.internal.kernel;

import dev.orrery.ecs.Command;

/** Doubles as the arguments of commands. */
public final class Doubles {
    private Doubles() {}

    public static void put(Command.Writer out, double x, double y, double z) {
        out.putLong(Double.doubleToRawLongBits(x))
                .putLong(Double.doubleToRawLongBits(y))
                .putLong(Double.doubleToRawLongBits(z));
    }

    public static double next(Command.Reader in) {
        return Double.longBitsToDouble(in.nextLong());
    }
}
