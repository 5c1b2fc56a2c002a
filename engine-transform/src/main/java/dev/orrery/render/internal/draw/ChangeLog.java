package dev.orrery.render.internal.draw;

/** The instances of one list that were written lately. One thread at a time writes it; otherwise any may read. */
public final class ChangeLog {
    /*
     * Each write takes a version, and leaves its instance in a ring at that version. A reader that has been away for
     * longer than the ring holds, or since before the list was last written whole, is told that everything changed.
     */

    private int[] ring = new int[0];
    private long version;
    /** The ring has every write after this version. */
    private long oldest;

    /** Readers only ever set it, and they are ordered before and after the thread that writes. */
    private boolean everRead;

    /** Returns a number that grows with each write. */
    public long version() {
        return version;
    }

    /** Notes that all instances are written. */
    public void noteAll() {
        oldest = ++version;
    }

    /** Notes that one of a list's {@code count} instances is written. */
    public void note(int instance, int count) {
        if (!everRead) {
            noteAll();
            return;
        }
        if (ring.length < lengthFor(count)) {
            ring = new int[lengthFor(count)];
            oldest = version;
        }
        ring[(int) version++ & (ring.length - 1)] = instance;
        oldest = Math.max(oldest, version - ring.length);
    }

    private static int lengthFor(int count) {
        return Integer.highestOneBit(512 + count / 2);
    }

    /** Returns whether the instance of every write after a version is known. */
    boolean reachesBackTo(long known) {
        everRead = true;
        return known >= oldest;
    }

    /** Returns the instance of the write that came after a version. */
    int writtenAfter(long known) {
        return ring[(int) known & (ring.length - 1)];
    }

    /** Gives back memory that is far too much for a list of that capacity. */
    void trim(int capacity) {
        if (ring.length > 4 * lengthFor(capacity)) {
            ring = new int[0];
            oldest = version;
        }
    }
}
