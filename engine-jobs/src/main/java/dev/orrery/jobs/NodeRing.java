package dev.orrery.jobs;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A scope's nodes. Any thread takes them one by one, and each comes round again when its handle has expired. */
final class NodeRing {
    /*
     * The ring holds the nodes of the past rounds, oldest first, then those of this round, and then the free ones.
     * `cursor` counts this round's nodes, above that the rounds and layouts, and its sign is a lock. All other fields
     * change only under that lock, so a taker whose CAS succeeds has read them as they are. It reads its node before
     * the CAS: once a node is taken, the scope waits for it, and nothing that can throw may come in between.
     */

    /** The number of rounds after its own for which a handle still stands for its job. */
    static final int ROUNDS_OF_GRACE = 8;

    private static final long LOCKED = Long.MIN_VALUE;
    private static final long VERSION = 1L << 32;
    private static final int LEAST_GROWTH = 16;
    /** A handle that is kept holds on to an array of this length at most. */
    private static final int WORK_BLOCK = 128;

    // A ring that has been mostly empty for this many rounds shrinks, unless it is small anyway.
    private static final int ROUNDS_BEFORE_SHRINKING = 256;
    private static final int SMALL = 4096;

    /** The nodes, and the index of this round's first. */
    private static final class Layout {
        final ParallelNode[] nodes;
        int start;

        Layout(ParallelNode[] nodes, int start) {
            this.nodes = nodes;
            this.start = start;
        }

        /** The offset is from minus the length up to the length. */
        int indexOf(int offset) {
            int index = start + offset;
            int length = nodes.length;
            return index >= length ? index - length : index < 0 ? index + length : index;
        }
    }

    private final JobScope scope;
    private final AtomicLong cursor = new AtomicLong();
    private final int[] pastCounts = new int[ROUNDS_OF_GRACE];
    private volatile Layout layout = new Layout(new ParallelNode[0], 0);
    private int oldestRound;
    /** The sum of {@link #pastCounts}. */
    private int past;

    private int sparseRounds;
    /** Where the next new nodes keep their work. */
    private @Nullable Object[] work = new Object[0];

    private int workUsed;

    NodeRing(JobScope scope) {
        this.scope = scope;
    }

    Node take() {
        while (true) {
            long seen = cursor.get();
            int taken = (int) seen;
            Layout now = layout;
            if (seen < 0) {
                Runner.giveWay();
            } else if (taken < now.nodes.length - past) {
                Node node = now.nodes[now.indexOf(taken)];
                if (cursor.compareAndSet(seen, seen + 1)) {
                    return node;
                }
            } else if (cursor.compareAndSet(seen, seen | LOCKED)) {
                grow(taken);
            }
        }
    }

    private void grow(int taken) {
        try {
            int length = layout.nodes.length;
            resize(length + Math.max(LEAST_GROWTH, length / 4));
        } finally {
            unlock(taken);
        }
    }

    /** The nodes keep their offsets from the start of the round. */
    private void resize(int length) {
        Layout old = layout;
        ParallelNode[] nodes = new ParallelNode[length];
        for (int i = 0; i < length; i++) {
            nodes[i] = i < old.nodes.length ? old.nodes[old.indexOf(i - past)] : newNode();
        }
        layout = new Layout(nodes, past);
    }

    private ParallelNode newNode() {
        if (workUsed == work.length) {
            work = new Object[Math.min(WORK_BLOCK, Math.max(LEAST_GROWTH, 2 * work.length))];
            workUsed = 0;
        }
        return new ParallelNode(scope, work, workUsed++);
    }

    int taken() {
        return (int) cursor.get();
    }

    int capacity() {
        return layout.nodes.length;
    }

    /** Returns a node that has been taken in this round. Only for the thread that ends the round. */
    Node get(int offset) {
        Layout now = layout;
        return now.nodes[now.indexOf(offset)];
    }

    /** Holds off takers until {@link #endRound}, provided that exactly this many nodes are taken. */
    boolean lock(int expected) {
        long seen = cursor.get();
        return seen >= 0 && (int) seen == expected && cursor.compareAndSet(seen, seen | LOCKED);
    }

    private void unlock(int taken) {
        cursor.setRelease((((cursor.getPlain() & -VERSION) + VERSION) & ~LOCKED) | taken);
    }

    /** Frees the oldest round's nodes, and unlocks. If the heap is full, the round goes on instead. */
    void endRound() {
        int taken = taken();
        try {
            expireOldestRound();
            past += taken - pastCounts[oldestRound];
            pastCounts[oldestRound] = taken;
            oldestRound = (oldestRound + 1) % ROUNDS_OF_GRACE;
            layout.start = layout.indexOf(taken);
            taken = 0;
            shrinkIfSparse();
        } finally {
            unlock(taken);
        }
    }

    private void expireOldestRound() {
        Layout now = layout;
        boolean debug = scope.graph.settings.debug();
        for (int i = 0; i < pastCounts[oldestRound]; i++) {
            int index = now.indexOf(i - past);
            ParallelNode node = now.nodes[index];
            boolean lasts = node.mustLast();
            if (lasts || debug) {
                now.nodes[index] = newNode();
                node.scope = null;
            }
            if (!lasts) {
                node.expire();
            }
        }
    }

    private void shrinkIfSparse() {
        int length = layout.nodes.length;
        sparseRounds = length > SMALL && past < length / 8 ? sparseRounds + 1 : 0;
        if (sparseRounds >= ROUNDS_BEFORE_SHRINKING) {
            sparseRounds = 0;
            resize(Math.max(SMALL, 2 * past));
        }
    }
}
