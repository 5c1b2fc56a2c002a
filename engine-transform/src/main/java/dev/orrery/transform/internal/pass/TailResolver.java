package dev.orrery.transform.internal.pass;

import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.IntList;
import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.kernel.ParentColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes a level's tail, whose rows depend on each other, once the level is done. For the steering thread. */
final class TailResolver {
    /*
     * Rows lie in any order, so each pass puts them in order anew, and nothing can be out of date. A row that was made
     * after its parent mostly lies after it too, and such rows go to the kernel as one run.
     */

    private final World world;
    private final PassIndex index;
    private final ChunkResolver resolver;

    /** The chunk and the row of each entity that waits for its parent. */
    private final IntList waiting = new IntList();
    /** The chunk, the first row and the end of each run of dirty rows, parents first. */
    private final IntList runs = new IntList();

    // The run that is still growing.
    private int runChunk;
    private int runFrom;
    private int runTo;

    TailResolver(World world, PassIndex index, ChunkResolver resolver) {
        this.world = world;
        this.index = index;
        this.resolver = resolver;
    }

    /** Returns the number of rows that it computed. */
    int compute(List<PassChunk> tail, Kernel kernel, long pass) {
        for (int i = 0; i < tail.size(); i++) {
            PassChunk chunk = tail.get(i);
            chunk.enter(pass);
            chunk.parents.verify(world, index.chunks, 0, chunk.chunk.size());
            Arrays.fill(chunk.unordered, -1L);
        }
        waiting.clear();
        runs.clear();
        runFrom = runTo = 0;
        for (int i = 0; i < tail.size(); i++) {
            PassChunk chunk = tail.get(i);
            if (isInOrder(chunk)) {
                orderWhole(chunk, pass);
                continue;
            }
            for (int row = 0; row < chunk.chunk.size(); row++) {
                if (isSet(chunk.unordered, row)) {
                    order(chunk, row, pass);
                }
            }
        }
        endRun();
        int computed = 0;
        for (int i = 0; i < tail.size(); i++) {
            int count = tail.get(i).countDirty();
            if (count > 0) {
                resolver.open(tail.get(i), count);
            }
            computed += count;
        }
        for (int at = 0; at < runs.size(); at += 3) {
            resolver.computeRows(chunkAt(runs.get(at)), kernel, runs.get(at + 1), runs.get(at + 2));
        }
        return computed;
    }

    /** Returns whether each row has yet to be put in order, and has its parent before it or in order. */
    private boolean isInOrder(PassChunk chunk) {
        ParentColumn parents = chunk.parents;
        int own = chunk.chunk.index();
        for (int row = 0, size = chunk.chunk.size(); row < size; row++) {
            int aboveRow = parents.row(row);
            if (parents.chunk(row) == own
                    ? aboveRow >= row
                    : isUnordered(index.byChunk[parents.chunk(row)], aboveRow)) {
                return false;
            }
        }
        long all = -1L;
        for (long word : chunk.unordered) {
            all &= word;
        }
        return all == -1L;
    }

    private static boolean isUnordered(@Nullable PassChunk chunk, int row) {
        return chunk != null && chunk.inTail && isSet(chunk.unordered, row);
    }

    private void orderWhole(PassChunk chunk, long pass) {
        Arrays.fill(chunk.unordered, 0);
        int size = chunk.chunk.size();
        for (int row = chunk.nextClean(0); row < size; row++) {
            if (hasDirtyParent(chunk, row, pass)) {
                chunk.dirty[row >> 6] |= 1L << row;
            }
        }
        for (int from = chunk.nextDirty(0), to; from < size; from = chunk.nextDirty(to)) {
            to = chunk.nextClean(from);
            append(chunk.chunk.index(), from, to);
        }
    }

    private boolean hasDirtyParent(PassChunk chunk, int row, long pass) {
        PassChunk above = index.byChunk[chunk.parents.chunk(row)];
        return above != null && above.pass == pass && isSet(above.dirty, chunk.parents.row(row));
    }

    /** Puts a row in order, after those of its ancestors that are not yet. */
    private void order(PassChunk first, int firstRow, long pass) {
        PassChunk chunk = first;
        int row = firstRow;
        while (true) {
            ParentColumn parents = chunk.parents;
            PassChunk above = index.byChunk[parents.chunk(row)];
            int aboveRow = parents.row(row);
            if (above != null && isUnordered(above, aboveRow)) {
                waiting.add(row);
                waiting.add(chunk.chunk.index());
                chunk = above;
                row = aboveRow;
                continue;
            }
            chunk.unordered[row >> 6] &= ~(1L << row);
            if (isSet(chunk.dirty, row) || hasDirtyParent(chunk, row, pass)) {
                chunk.dirty[row >> 6] |= 1L << row;
                append(chunk.chunk.index(), row, row + 1);
            }
            if (waiting.isEmpty()) {
                return;
            }
            chunk = chunkAt(waiting.removeLast());
            row = waiting.removeLast();
        }
    }

    private void append(int chunk, int from, int to) {
        if (chunk != runChunk || from != runTo) {
            endRun();
            runChunk = chunk;
            runFrom = from;
        }
        runTo = to;
    }

    private void endRun() {
        if (runTo > runFrom) {
            runs.add(runChunk);
            runs.add(runFrom);
            runs.add(runTo);
        }
    }

    private PassChunk chunkAt(int chunk) {
        return Objects.requireNonNull(index.byChunk[chunk]);
    }

    private static boolean isSet(long[] mask, int row) {
        return (mask[row >> 6] >>> row & 1) != 0;
    }
}
