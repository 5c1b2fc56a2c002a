package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.Chunk;
import dev.orrery.jobs.JobOptions;
import dev.orrery.transform.internal.graph.SideArrays;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The chunks of one level. None of their rows depends on another, so they can be computed in any order. Only the steering thread writes it. */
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
    /** The chunks of its tail, which follow once the others are done. */
    final ArrayList<PassChunk> tail = new ArrayList<>();

    /** Whether any chunk holds entities that computed ones depend on. */
    boolean referenced;

    Reach reach = Reach.PUSHED;
    long pass;

    /** The chunks that have been marked in this pass. */
    private PassChunk[] marked = new PassChunk[1];

    private int markedCount;

    private @Nullable JobOptions options;

    PassLevel(int number) {
        this.number = number;
    }

    void clear() {
        chunks.clear();
        tail.clear();
        Arrays.fill(marked, null);
        referenced = false;
    }

    void add(PassChunk chunk) {
        (chunk.inTail ? tail : chunks).add(chunk);
        referenced |= chunk.referenced;
        if (marked.length < chunks.size()) {
            marked = new PassChunk[2 * chunks.size()];
        }
    }

    void trim() {
        if (SideArrays.isOversized(marked.length, chunks.size())) {
            marked = new PassChunk[chunks.size() + 1];
            chunks.trimToSize();
        }
    }

    /** Forgets the previous pass. */
    void begin(long current) {
        reach = Reach.PUSHED;
        markedCount = 0;
        pass = current;
    }

    /** Once for each chunk in a pass. */
    void mark(PassChunk chunk) {
        if (!chunk.inTail) {
            marked[markedCount++] = chunk;
        }
    }

    /** Returns the number of chunks to visit. */
    int workCount() {
        return reach == Reach.PUSHED ? markedCount : chunks.size();
    }

    PassChunk work(int index) {
        return reach == Reach.PUSHED ? marked[index] : chunks.get(index);
    }

    /** Returns the number of chunks that have been visited, once the tail has been too. */
    int visitedCount() {
        return workCount() + tail.size();
    }

    PassChunk visited(int index) {
        return index < workCount() ? work(index) : tail.get(index - workCount());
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
