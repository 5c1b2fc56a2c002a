package dev.orrery.stress;

/**
 * Widens the window of a missing fence. Stores leave an x86 core in order, so those that queue behind cache misses stay
 * unseen for longer, while later loads go ahead.
 */
public final class Backlog {
    private static final int LINES = 12;
    private static final int LONGS_APART = 16;

    private final long[] memory = new long[LINES * LONGS_APART];

    /** The other actor calls this before the race, to take the cache lines to its own core. */
    public void takeLines() {
        fill(1);
    }

    /** Call it just before the store that a fence should follow. */
    public void delayNextStores() {
        fill(2);
    }

    private void fill(long value) {
        for (int i = 0; i < memory.length; i += LONGS_APART) {
            memory[i] = value;
        }
    }
}
