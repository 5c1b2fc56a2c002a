package dev.orrery.render;

import dev.orrery.render.internal.index.Demand;
import java.util.Arrays;

/** Entities that a later stage has to look at one by one. Past a limit it only notes that there were too many. */
final class EntityLog {
    private final Demand demand = new Demand(256);
    private long[] entities = new long[0];
    private int size;
    private int limit = limitFor(0);
    private boolean overflowed;

    /** Looking at one entity takes about as long as culling and drawing eight with all the rest. */
    static int limitFor(int visible) {
        return 64 + visible / 8;
    }

    /** Empties the log, and sets its limit by the number of entities that starting afresh would deal with. */
    void reset(int visible) {
        size = 0;
        overflowed = false;
        limit = limitFor(visible);
    }

    /** Empties the log, which from now on only notes that there was something. */
    void close() {
        reset(0);
        limit = 0;
    }

    boolean hasRoomFor(int more) {
        return !overflowed && more <= limit - size;
    }

    /** Returns whether that many more entities fit. If not, the log has overflowed. */
    boolean makeRoom(int more) {
        overflowed = !hasRoomFor(more);
        if (!overflowed) {
            resize(demand.fit(entities.length, size + more));
        }
        return !overflowed;
    }

    void add(long entity) {
        if (makeRoom(1)) {
            entities[size++] = entity;
        }
    }

    boolean isEmpty() {
        return size == 0 && !overflowed;
    }

    boolean hasOverflowed() {
        return overflowed;
    }

    int size() {
        return size;
    }

    long get(int index) {
        return entities[index];
    }

    void trim() {
        resize(demand.trim(entities.length, size));
    }

    private void resize(int length) {
        if (length != entities.length) {
            entities = Arrays.copyOf(entities, length);
        }
    }
}
