package dev.orrery.bench;

import dev.orrery.jobs.ParallelJob;
import java.util.Arrays;

/** The limit that memory sets: read 40 bytes and write 48 for each entity. */
final class CopyFloor implements ParallelJob {
    private final float[] in;
    private final float[] out;

    CopyFloor(int entities) {
        in = new float[entities * 10];
        out = new float[entities * 12];
    }

    int size() {
        return in.length / 10;
    }

    /** Leaves the caches as writing every pose does. */
    void write(int from, int to) {
        Arrays.fill(in, from * 10, to * 10, 1.5f);
    }

    /** Copies in blocks, so that the JDK's own copy sets the pace. */
    @Override
    public void run(int from, int to) {
        for (int first = from; first < to; first += 256) {
            int count = Math.min(256, to - first);
            System.arraycopy(in, first * 10, out, first * 12, count * 10);
            System.arraycopy(in, first * 10, out, first * 12 + count * 10, count * 2);
        }
    }
}
