package dev.orrery.render.internal.index;

import java.util.ArrayList;
import java.util.Arrays;

/**
 * Where a world's boxes are. An entity is in one of two places: what has changed lately is in a flat list of its chunk's
 * blocks, where moving costs nothing more than the new box; and what has come to rest is in a tree by place.
 *
 * <p>Any number of threads may search it at once. One thread at a time changes it, while none searches.
 */
public final class SpatialIndex {
    /** The calls of {@link #settle} between two sweeps. An entity rests after one to two such spans without a change. */
    private static final int PAUSE = 32;

    /** Testing fewer boxes than this one by one is as fast as a tree. */
    private static final int FEWEST_FOR_TREE = 512;

    /** One call moves this many rows to the tree, or one in {@link #CALLS_FOR_ALL} of the index if that is more. */
    private static final int LEAST_BUDGET = 1024;

    private static final int CALLS_FOR_ALL = 512;

    /** Taking more than this many out of the tree one by one, and more than one in {@link #UPHEAVAL}, makes a long tick. */
    private static final int MOST_WOKEN = 4096;

    private static final int UPHEAVAL = 8;

    final Chunks chunks;
    final ArrayList<FlatBlock> flat = new ArrayList<>();
    int moverCount;

    private final PlaceTree tree = new PlaceTree();
    private long version;

    /** Searches only ever set it, and they are ordered before and after the thread that reads and clears it. */
    private boolean searched;

    private int pause = PAUSE;
    /** The sweep goes down the flat list, and has the positions below this still to do. */
    private int unswept;

    /** Gives the arrays that a flat block shares with its chunk, by any entity in that chunk. */
    public interface Chunks {
        /** Returns the render matrices. */
        float[] matricesAround(long entity);

        /** Returns the mesh keys. */
        int[] meshesAround(long entity);
    }

    /** Creates an empty index. */
    public SpatialIndex(Chunks chunks) {
        this.chunks = chunks;
    }

    /** Returns a number that grows whenever boxes change, or move between blocks other than with their chunk's rows. */
    public long version() {
        return version;
    }

    /** Returns the number of entities in the flat list. */
    public int moverCount() {
        return moverCount;
    }

    /** Notes that boxes have changed. */
    public void noteChange() {
        version++;
    }

    /** Makes movers of a block's rows whose bits are set. They have been touched and computed. */
    public void wake(FlatBlock block, long[] rows) {
        for (int word = 0; word < block.present.length; word++) {
            long woken = rows[word] & ~block.present[word];
            if (woken != 0) {
                block.add(word, woken, this);
                for (; woken != 0 && tree.size() > 0; woken &= woken - 1) {
                    tree.remove(block.entities[word * Long.SIZE + Long.numberOfTrailingZeros(woken)]);
                }
            }
        }
    }

    /**
     * Empties the tree if that many of its entities are too many to wake one by one, as when the origin jumps. If it returns
     * true, every block must be passed to {@link #wakeAll}.
     */
    public boolean emptiesTreeFor(int woken) {
        boolean tooMany = woken > Math.max(MOST_WOKEN, tree.size() / UPHEAVAL);
        if (tooMany) {
            tree.clear();
        }
        return tooMany;
    }

    /** Makes movers of all that can be seen among that many rows of a block. They come to rest again as any others do. */
    public void wakeAll(FlatBlock block, int rows) {
        for (int word = 0; word < Block.wordsFor(rows); word++) {
            long absent = ~block.present[word] & -1L >>> Math.max(0, (word + 1) * Long.SIZE - rows);
            long hidden = 0;
            for (long left = absent; left != 0; left &= left - 1) {
                hidden |= block.layers[word * Long.SIZE + Long.numberOfTrailingZeros(left)] == 0 ? left & -left : 0;
            }
            block.add(word, absent & ~hidden, this);
        }
        // What the block knew of its layers held for its movers alone.
        block.noteLayers(0, rows);
    }

    /** Forgets an entity that is about to lose its row. */
    public void remove(long entity) {
        version++;
        tree.remove(entity);
    }

    /** Passes on the mesh keys of a block's rows whose bits are set to those that rest. No search reads them. */
    public void copyMeshes(FlatBlock block, long[] rows, int[] meshes) {
        for (int word = 0; word < block.present.length && tree.size() > 0; word++) {
            for (long resting = rows[word] & ~block.present[word]; resting != 0; resting &= resting - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(resting);
                tree.setMesh(block.entities[row], meshes[row]);
            }
        }
    }

    /** Returns whether {@link #settle} is due. The tree serves searches, so without any nothing is spent on it. */
    public boolean needsSettling() {
        return searched && moverCount > 0 && moverCount + tree.size() >= FEWEST_FOR_TREE;
    }

    /** Counts a tick, and moves a bounded number of the movers that have stopped to the tree. All boxes are up to date. */
    public void settle() {
        searched = false;
        if (pause > 0) {
            pause--;
            unswept = flat.size();
            return;
        }
        int budget = Math.max(LEAST_BUDGET, (moverCount + tree.size()) / CALLS_FOR_ALL);
        for (unswept = Math.min(unswept, flat.size()); unswept > 0; unswept--) {
            budget = settle(flat.get(unswept - 1), budget);
            if (budget < 0) {
                return;
            }
        }
        pause = PAUSE;
    }

    /** Returns what is left of the budget, which is negative if the block is not done. */
    private int settle(FlatBlock block, int budget) {
        int left = budget;
        for (int word = 0; word < block.present.length; word++) {
            long still = block.present[word] & ~block.recent[word];
            if (still != 0) {
                if (left <= 0) {
                    return -1;
                }
                version++;
                // What nothing can see is kept nowhere. Giving it layers wakes it.
                long shown = still & ~block.withoutLayers(word, still, -1);
                left -= shown == 0 ? 1 : tree.insert(block, word, shown);
                block.remove(word, still);
            }
        }
        Arrays.fill(block.recent, 0);
        return Math.max(left, 0);
    }

    /** Gives back memory that has not been needed since the last call. */
    public void trim(int entityIndexLimit) {
        tree.trim(entityIndexLimit);
    }

    /** Begins a search, and returns the tree. */
    Nodes beginSearch() {
        searched = true;
        return tree.nodes;
    }

    void list(FlatBlock block) {
        block.index = this;
        block.position = flat.size();
        flat.add(block);
    }

    void unlist(FlatBlock block) {
        FlatBlock last = flat.remove(flat.size() - 1);
        if (last != block) {
            last.position = block.position;
            flat.set(last.position, last);
        }
        block.index = null;
    }
}
