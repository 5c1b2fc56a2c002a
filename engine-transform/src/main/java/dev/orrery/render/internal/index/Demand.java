package dev.orrery.render.internal.index;

/**
 * Decides the length of a buffer. It grows at once and with room to spare, and shrinks only when it has been far too long
 * ever since the last {@link #trim}, so that a steady tick allocates nothing.
 */
public final class Demand {
    private final int slack;
    private int peak;

    /** Creates the record for a buffer that is never worth shrinking by less than {@code slack}. */
    public Demand(int slack) {
        this.slack = slack;
    }

    /** Notes a need. */
    public void note(int needed) {
        peak = Math.max(peak, needed);
    }

    /** Notes a need, and returns the length that the buffer should have. */
    public int fit(int length, int needed) {
        note(needed);
        return needed <= length ? length : roomFor(needed);
    }

    /** Returns the length that the buffer should have, given what it holds now, and forgets the needs so far. */
    public int trim(int length, int inUse) {
        int needed = Math.max(peak, inUse);
        peak = inUse;
        return length > 3L * needed + slack ? roomFor(needed) : length;
    }

    private static int roomFor(int needed) {
        return needed + Math.min(needed / 2, 1 << 22);
    }
}
