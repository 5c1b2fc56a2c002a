package dev.orrery.render.internal.index;

import java.util.Arrays;

/** The best entities that a search has met: the nearest, and among equally near ones the least. */
public final class Found {
    /* Once it is full, a short list is kept in order, and a long one as a heap with the worst on top. */

    private static final int MOST_FOR_INSERTION = 64;
    private static final int FEWEST_TO_SPREAD = 8;
    private static final int SPARE_ROOM = 4;
    private static final int BANDS = 128;

    public long[] entities = new long[16];
    public float[] distances = new float[16];
    public int count;

    private int most;
    /** Where the worst of a full list is. */
    private int worst;

    // Scratch for spreading.
    private final long[] unspreadEntities = new long[MOST_FOR_INSERTION];
    private final float[] unspreadDistances = new float[MOST_FOR_INSERTION];
    /** A byte for each band: its count, and then its start. One product sums up a word of them. */
    private final long[] bands = new long[BANDS / Long.BYTES];
    /** Each entry's band, above a byte for its place in that. */
    private final int[] places = new int[MOST_FOR_INSERTION];

    /** Empties it, to keep no more than that many from now on. */
    public void reset(int newMost) {
        count = 0;
        most = newMost;
        worst = most <= MOST_FOR_INSERTION ? most - 1 : 0;
    }

    /** Lets an empty list take more until {@link #keepBest}. Sorting a few at once is quicker than keeping them in order. */
    void makeSpareRoom() {
        if (most <= MOST_FOR_INSERTION / SPARE_ROOM) {
            reset(SPARE_ROOM * most);
        }
    }

    /** Takes spare room away again. */
    void keepBest(int wanted) {
        if (wanted < most) {
            sort();
            int kept = Math.min(count, wanted);
            reset(wanted);
            count = kept;
        }
    }

    boolean wantsOne() {
        return most == 1;
    }

    boolean isFull() {
        return count == most;
    }

    /** Returns a distance beyond which nothing gets into a full list, even after it is rounded to a float. */
    double bound() {
        return Math.nextUp(distances[worst]);
    }

    boolean wants(long entity, float distance) {
        return count < most || precedes(entity, distance, worst);
    }

    /** Adds an entity that it {@link #wants}. */
    void add(long entity, float distance) {
        if (count == most) {
            if (most <= MOST_FOR_INSERTION) {
                insert(worst, entity, distance);
            } else {
                sink(0, count, entity, distance);
            }
            return;
        }
        if (count == entities.length) {
            entities = Arrays.copyOf(entities, 2 * count);
            distances = Arrays.copyOf(distances, 2 * count);
        }
        put(count++, entity, distance);
        if (count == most && most <= MOST_FOR_INSERTION) {
            sortShort();
        } else if (count == most) {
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
        } else if (count < most) {
            sortShort();
        }
    }

    private void sortShort() {
        if (count >= FEWEST_TO_SPREAD) {
            spread();
        }
        for (int next = 1; next < count; next++) {
            insert(next, entities[next], distances[next]);
        }
    }

    /** A counting sort by the square of the distance, which takes no branch and leaves insertion little to do. */
    private void spread() {
        int farthest = 0;
        for (int i = 0; i < count; i++) {
            farthest = Math.max(farthest, Float.floatToRawIntBits(distances[i]));
        }
        float scale = 1 / Float.intBitsToFloat(farthest);
        System.arraycopy(entities, 0, unspreadEntities, 0, count);
        System.arraycopy(distances, 0, unspreadDistances, 0, count);
        Arrays.fill(bands, 0);
        for (int i = 0; i < count; i++) {
            float share = distances[i] * scale;
            int band = Math.min((int) (share * share * BANDS), BANDS - 1);
            long word = bands[band >> 3];
            places[i] = (band << 8) | byteOf(word, band);
            bands[band >> 3] = word + (1L << (8 * (band & 7)));
        }
        long before = 0;
        for (int word = 0; word < bands.length; word++) {
            long sums = (bands[word] + before) * 0x0101_0101_0101_0101L;
            before = sums >>> 56;
            bands[word] = sums - bands[word];
        }
        for (int i = 0; i < count; i++) {
            int band = places[i] >> 8;
            put(byteOf(bands[band >> 3], band) + (places[i] & 0xff), unspreadEntities[i], unspreadDistances[i]);
        }
    }

    private static int byteOf(long word, int band) {
        return (int) (word >>> (8 * (band & 7))) & 0xff;
    }

    /** Moves a hole toward the front of a sorted list until an entry belongs in it. */
    private void insert(int hole, long entity, float distance) {
        int at = hole;
        for (; at > 0 && precedes(entity, distance, at - 1); at--) {
            put(at, entities[at - 1], distances[at - 1]);
        }
        put(at, entity, distance);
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
