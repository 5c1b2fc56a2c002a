package dev.orrery.examples.cli;

import dev.orrery.examples.scene.Simulation;

/**
 * The ticks before the measured ones. Until the JIT compiler has reached it, the vector kernel is slow and allocates.
 *
 * @param settled whether the ticks stopped allocating before the time ran out
 */
record WarmUp(long ticks, double seconds, boolean settled) {
    private static final double QUIET_SECONDS = 1;

    /** Ticks until a second has passed with no garbage, or the time is up. */
    static WarmUp run(Simulation simulation, double mostSeconds) {
        GarbageMeter garbage = new GarbageMeter();
        long start = System.nanoTime();
        long ticks = 0;
        double seconds;
        double quietSince = 0;
        do {
            simulation.rehearse();
            ticks += Simulation.REHEARSAL_TICKS;
            seconds = (System.nanoTime() - start) / 1e9;
            if (garbage.take() > 0) {
                quietSince = seconds;
            }
        } while (seconds < mostSeconds && seconds - quietSince < QUIET_SECONDS);
        return new WarmUp(ticks, seconds, seconds - quietSince >= QUIET_SECONDS);
    }
}
