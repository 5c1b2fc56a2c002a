package dev.orrery.loop;

/**
 * A loop's clock. Game time is the elapsed time that the loop was told, scaled, less what the catch-up cap dropped. The
 * ticking thread and the systems' jobs may read it. Between ticks it describes the last one.
 */
public final class LoopTime {
    /*
     * A step is stepNumerator / stepDenominator nanoseconds, and the time that is not yet stepped is kept in units of
     * 1 / stepDenominator. So a step of 1/60 s is exact, and no rounding builds up.
     */

    private static final double NANOS_PER_SECOND = 1e9;

    private final long stepNumerator;
    private final long stepDenominator;
    private final int maxSteps;

    private long unstepped;
    /** The part of a nanosecond that scaling left over. */
    private double scaledRemainder;

    private long tickCount;
    private long stepCount;
    private long gameNanos;
    private long deltaNanos;
    private long realDeltaNanos;
    private long droppedNanos;
    private int stepsThisTick;
    private boolean inStep;
    private boolean replaying;

    LoopTime(long stepNumerator, long stepDenominator, int maxSteps) {
        this.stepNumerator = stepNumerator;
        this.stepDenominator = stepDenominator;
        this.maxSteps = maxSteps;
    }

    /** Returns the game time that this tick covers; in {@link Phase#FIXED_UPDATE}, the length of a step. */
    public double deltaSeconds() {
        return inStep ? fixedStepSeconds() : deltaNanos / NANOS_PER_SECOND;
    }

    /** Returns the elapsed time that this tick was told, whatever the scale, the pause and the cap. */
    public double realDeltaSeconds() {
        return realDeltaNanos / NANOS_PER_SECOND;
    }

    /** Returns the game time at the end of this tick; in {@link Phase#FIXED_UPDATE}, at the end of this step. */
    public double seconds() {
        return inStep ? stepCount * fixedStepSeconds() : gameNanos / NANOS_PER_SECOND;
    }

    /** Returns the length of a fixed step, which the time scale never changes. */
    public double fixedStepSeconds() {
        return stepNumerator / (stepDenominator * NANOS_PER_SECOND);
    }

    /** Returns how far game time is past the last fixed step, as a share of a step, from 0 to 1. */
    public float alpha() {
        return (float) Math.min(1, (double) unstepped / stepNumerator);
    }

    /** Returns the number of ticks so far, counting the one under way. */
    public long tickCount() {
        return tickCount;
    }

    /** Returns the number of fixed steps so far, counting the one under way. */
    public long stepCount() {
        return stepCount;
    }

    /** Returns the number of fixed steps that are due in this tick, or were in the last. */
    public int stepsThisTick() {
        return stepsThisTick;
    }

    /** Returns the game time that the catch-up cap dropped in this tick, or in the last. */
    public long droppedNanos() {
        return droppedNanos;
    }

    /** Returns whether the step under way is one that {@link EngineLoop#replay} runs again, so that a sound can play once. */
    public boolean isReplaying() {
        return replaying;
    }

    void beginReplayOf(long step) {
        stepCount = step;
        inStep = true;
        replaying = true;
    }

    void endReplay(long lastStep) {
        stepCount = lastStep;
        inStep = false;
        replaying = false;
    }

    void beginTick(long elapsedNanos, double scale) {
        long scaled = elapsedNanos;
        if (scale != 1) {
            double exact = elapsedNanos * scale + scaledRemainder;
            scaled = (long) exact;
            scaledRemainder = exact - Math.floor(exact) < 1 ? exact - Math.floor(exact) : 0;
        }
        // A step's numerator, in nanoseconds, is a whole number of steps; splitting there keeps the products small.
        long periods = scaled / stepNumerator;
        long units = unstepped + scaled % stepNumerator * stepDenominator;
        long due = periods * stepDenominator + units / stepNumerator;
        stepsThisTick = (int) Math.min(due, maxSteps);
        long dropped = due - stepsThisTick;
        unstepped = units % stepNumerator + stepsThisTick * stepNumerator;
        droppedNanos = Math.min(
                scaled,
                dropped / stepDenominator * stepNumerator
                        + dropped % stepDenominator * stepNumerator / stepDenominator);
        realDeltaNanos = elapsedNanos;
        deltaNanos = scaled - droppedNanos;
        gameNanos += deltaNanos;
        tickCount++;
    }

    /** Steps that a failure keeps from running stay in the clock, and are due in the next tick. */
    void beginStep() {
        unstepped -= stepNumerator;
        stepCount++;
        inStep = true;
    }

    void endStep() {
        inStep = false;
    }
}
