package dev.orrery.render.internal.draw;

import dev.orrery.render.internal.index.Demand;
import org.jspecify.annotations.Nullable;

/** One reader's place in a {@link ChangeLog}, and the ranges that it found there last. For one thread. */
public final class ChangeCursor {
    private static final int READS_BETWEEN_TRIMS = 256;

    public boolean whole;
    public int count;
    public int[] starts = new int[1];
    public int[] ends = new int[1];

    private final int gap;
    private final Demand demand = new Demand(256);
    private RadixSort written = new RadixSort(1);
    private @Nullable ChangeLog log;
    private long version;
    private int reads;

    /** Creates a reader that has seen nothing, and joins ranges that have at most {@code gap} instances between them. */
    public ChangeCursor(int gap) {
        this.gap = gap;
    }

    /** Finds what has changed in a list since the last call. */
    public void catchUp(Instances list) {
        ChangeLog changes = list.changes;
        whole = !changes.reachesBackTo(version) || changes != log;
        int writes = whole ? 0 : (int) (changes.version() - version);
        reserve(Math.max(1, writes));
        if (whole) {
            starts[0] = 0;
            ends[0] = list.count;
            count = Math.min(1, list.count);
        } else {
            collect(changes, writes);
        }
        log = changes;
        version = changes.version();
    }

    private void reserve(int writes) {
        int length = demand.fit(starts.length, writes);
        if (++reads % READS_BETWEEN_TRIMS == 0) {
            length = demand.trim(length, writes);
        }
        if (length != starts.length) {
            written = new RadixSort(length);
            ends = new int[length];
            starts = new int[length];
        }
    }

    private void collect(ChangeLog changes, int writes) {
        int union = 0;
        for (int i = 0; i < writes; i++) {
            int instance = changes.writtenAfter(version + i);
            written.items[i] = RadixSort.item(instance, 0);
            union |= instance;
        }
        written.sort(writes, union);
        count = 0;
        for (int i = 0; i < writes; i++) {
            int instance = RadixSort.key(written.items[i]);
            if (count == 0 || instance - ends[count - 1] > gap) {
                starts[count++] = instance;
            }
            ends[count - 1] = instance + 1;
        }
    }
}
