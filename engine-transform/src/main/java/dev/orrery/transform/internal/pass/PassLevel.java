package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Chunk;
import dev.orrery.jobs.JobOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The chunks of one level. None of their rows depends on another, so they can be computed in any order. */
final class PassLevel {
    /** How the rows that follow from dirty parents are found. */
    enum Reach {
        /** They are marked already. */
        PUSHED,
        /** Each row tests its parent. */
        SWEEP,
        /** Every parent is dirty. */
        ALL
    }

    /** Coming to a chunk costs cache misses, which take about as long as this many rows. */
    private static final int ROWS_PER_CHUNK = 16;

    private static final int SAMPLED_CHUNKS = 16;

    final int number;
    final ArrayList<PassChunk> chunks = new ArrayList<>(1);

    /** The rows that have been computed in this pass, and above them the number of chunks computed in full. */
    final AtomicLong totals = new AtomicLong();

    /** Whether any chunk holds entities that computed ones depend on. */
    boolean referenced;

    Reach reach = Reach.PUSHED;
    volatile long pass;

    /** The chunks that have been marked in this pass, in no fixed order. */
    private PassChunk[] marked = new PassChunk[1];

    private final AtomicInteger markedCount = new AtomicInteger();

    private @Nullable JobOptions options;

    PassLevel(int number) {
        this.number = number;
    }

    void clear() {
        chunks.clear();
        Arrays.fill(marked, null);
        referenced = false;
    }

    void add(PassChunk chunk) {
        chunks.add(chunk);
        referenced |= chunk.referenced;
        if (marked.length < chunks.size()) {
            marked = new PassChunk[2 * chunks.size()];
        }
    }

    /** Forgets the previous pass. The write of {@link #pass} publishes that to the threads that then mark chunks. */
    void begin(long current) {
        reach = Reach.PUSHED;
        markedCount.setPlain(0);
        totals.setPlain(0);
        pass = current;
    }

    /** Any thread, once for each chunk in a pass. */
    void mark(PassChunk chunk) {
        marked[markedCount.getAndIncrement()] = chunk;
    }

    /** Returns the number of chunks to visit. */
    int workCount() {
        return reach == Reach.PUSHED ? markedCount.get() : chunks.size();
    }

    PassChunk work(int index) {
        return reach == Reach.PUSHED ? marked[index] : chunks.get(index);
    }

    /** Returns about how many rows the visits are worth, from a sample of them. */
    long workRows() {
        int count = workCount();
        int sampled = Math.min(count, SAMPLED_CHUNKS);
        long rows = 0;
        for (int i = 0; i < sampled; i++) {
            PassChunk chunk = work((int) ((long) i * count / sampled));
            rows += Math.max(ROWS_PER_CHUNK, reach == Reach.PUSHED ? chunk.countDirty() : chunk.chunk.size());
        }
        return rows * count / Math.max(1, sampled);
    }

    /** Returns about the number of rows, without visiting every chunk. */
    long rows() {
        return chunks.size() == 1 ? chunks.get(0).chunk.size() : (long) chunks.size() * Chunk.maxRows();
    }

    JobOptions options(String category) {
        if (options == null) {
            // The longest batch of each level is on the critical path, and one chunk measured no slower than eight.
            options = JobOptions.named(category + " depth " + number)
                    .withCategory(category)
                    .withBatchSize(1);
        }
        return options;
    }
}
