package dev.orrery.render.internal.index;

import java.util.Arrays;

/** The best entities that a search has met: the nearest, and among equally near ones the least. */
public final class Found {
    /* Once it is full, the entries are a heap with the worst on top. */

    private static final int MOST_FOR_INSERTION = 48;

    public long[] entities = new long[16];
    public float[] distances = new float[16];
    public int count;

    private int most;

    /** Empties it, to keep no more than that many from now on. */
    public void reset(int newMost) {
        count = 0;
        most = newMost;
    }

    boolean isFull() {
        return count == most;
    }

    /** Returns a distance beyond which nothing gets into a full list, even after it is rounded to a float. */
    double bound() {
        return Math.nextUp(distances[0]);
    }

    boolean wants(long entity, float distance) {
        return count < most || precedes(entity, distance, 0);
    }

    /** Adds an entity that it {@link #wants}. */
    void add(long entity, float distance) {
        if (count == most) {
            sink(0, count, entity, distance);
            return;
        }
        if (count == entities.length) {
            entities = Arrays.copyOf(entities, 2 * count);
            distances = Arrays.copyOf(distances, 2 * count);
        }
        put(count++, entity, distance);
        if (count == most) {
            makeHeap();
        }
    }

    /** Puts the best first. The JDK's sorts take one array, and may allocate. */
    void sort() {
        if (count > MOST_FOR_INSERTION) {
            makeHeap();
            for (int end = count - 1; end > 0; end--) {
                long entity = entities[end];
                float distance = distances[end];
                put(end, entities[0], distances[0]);
                sink(0, end, entity, distance);
            }
            return;
        }
        for (int next = 1; next < count; next++) {
            long entity = entities[next];
            float distance = distances[next];
            int at = next;
            for (; at > 0 && precedes(entity, distance, at - 1); at--) {
                put(at, entities[at - 1], distances[at - 1]);
            }
            put(at, entity, distance);
        }
    }

    private void makeHeap() {
        for (int at = count / 2 - 1; at >= 0; at--) {
            sink(at, count, entities[at], distances[at]);
        }
    }

    private void sink(int hole, int end, long entity, float distance) {
        int at = hole;
        for (int child = 2 * at + 1; child < end; child = 2 * at + 1) {
            if (child + 1 < end && precedes(entities[child], distances[child], child + 1)) {
                child++;
            }
            if (!precedes(entity, distance, child)) {
                break;
            }
            put(at, entities[child], distances[child]);
            at = child;
        }
        put(at, entity, distance);
    }

    private boolean precedes(long entity, float distance, int other) {
        return distance < distances[other] || (distance == distances[other] && entity < entities[other]);
    }

    private void put(int at, long entity, float distance) {
        entities[at] = entity;
        distances[at] = distance;
    }
}
