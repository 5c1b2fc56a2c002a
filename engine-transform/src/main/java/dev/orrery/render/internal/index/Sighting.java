package dev.orrery.render.internal.index;

import dev.orrery.ecs.Chunk;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The entities that one search found, in an order that depends on the index alone. A search is {@link #begin},
 * {@link #test} over all blocks, {@link #tally}, and {@link #gather} over all blocks that are left. Threads may test, or
 * gather, different blocks at once.
 *
 * <p>The ids stay good. The blocks and rows do so until the index or the world's structure changes.
 */
public final class Sighting {
    private static final int FEWEST_TO_COPY = 16;

    /** Each row, at its own index. */
    private static final char[] ROWS = new char[Chunk.maxRows()];

    static {
        for (int row = 0; row < ROWS.length; row++) {
            ROWS[row] = (char) row;
        }
    }

    private final Planes planes;
    private final EntityPositions positions = new EntityPositions();
    private final Demand blockDemand = new Demand(64);
    private final Demand wordDemand = new Demand(512);
    private final Demand entityDemand = new Demand(256);

    // For each block that may hold something: the planes that cut it, and where its words are in the masks.
    private @Nullable Block[] blocks = new Block[0];
    private byte[] cutting = new byte[0];
    private int[] firstWords = new int[0];
    /** For each block how many it holds; after {@link #tally}, its first position, and at the end the count. */
    private int[] starts = new int[1];

    private long[] masks = new long[0];
    private int blockCount;
    private int wordCount;
    private int longestBlock;
    private int candidateCount;
    private int testedCount;

    // By position.
    private long[] entities = new long[0];
    private char[] rows = new char[0];
    private int count;

    /** Creates an empty result of searches for what these planes hold when each begins. */
    public Sighting(Planes planes) {
        this.planes = planes;
    }

    /** Finds the blocks that may hold something: the leaves that reach into the planes, and all of the flat list. */
    public void begin(SpatialIndex index) {
        int before = blockCount;
        count = blockCount = wordCount = longestBlock = candidateCount = testedCount = 0;
        positions.invalidate();
        if (planes.layers != 0) {
            Nodes nodes = index.beginSearch();
            if (!nodes.isEmpty()) {
                descend(nodes, Nodes.ROOT, Planes.ALL);
            }
            for (int i = 0; i < index.flat.size(); i++) {
                add(index.flat.get(i), Planes.ALL);
            }
        }
        forgetBlocks(before);
        blockDemand.note(blockCount);
        int length = wordDemand.fit(masks.length, wordCount);
        if (length != masks.length) {
            masks = new long[length];
        }
    }

    private void descend(Nodes nodes, int node, int candidates) {
        int through = planes.cutting(nodes, node, candidates);
        if (through == Planes.OUTSIDE) {
            return;
        }
        if (nodes.isLeaf(node)) {
            add(nodes.leaf(node), through);
        } else {
            descend(nodes, nodes.side(node, false), through);
            descend(nodes, nodes.side(node, true), through);
        }
    }

    private void add(Block block, int through) {
        if (blockCount == blocks.length) {
            resizeBlocks(blockDemand.fit(blockCount, blockCount + 1));
        }
        blocks[blockCount] = block;
        cutting[blockCount] = (byte) through;
        firstWords[blockCount++] = wordCount;
        wordCount += block.present.length;
        longestBlock = Math.max(longestBlock, block.present.length * Long.SIZE);
        candidateCount += block.presentCount;
        testedCount += through == 0 ? 0 : block.presentCount;
    }

    /**
     * Tests the rows of some blocks, with scratch of {@link #longestBlock} floats. They are counted from the last, whose
     * boxes were computed last and may still be in the cache.
     */
    public void test(int from, int to, float[] scratch) {
        for (int i = blockCount - 1 - from; i >= blockCount - to; i--) {
            starts[i] = planes.select(block(i), cutting[i], scratch, masks, firstWords[i]);
        }
    }

    /** Drops the blocks that hold nothing, and gives the others their positions. */
    public void tally() {
        int before = blockCount;
        int total = 0;
        blockCount = 0;
        for (int i = 0; i < before; i++) {
            int found = starts[i];
            if (found > 0) {
                blocks[blockCount] = blocks[i];
                firstWords[blockCount] = firstWords[i];
                starts[blockCount++] = total;
                total += found;
            }
        }
        starts[blockCount] = total;
        forgetBlocks(before);
        resizeEntities(entityDemand.fit(entities.length, total));
        count = total;
    }

    /** Lists the rows and the entities that some blocks hold. */
    public void gather(int from, int to) {
        char[] rowsOut = rows;
        long[] entitiesOut = entities;
        for (int i = from; i < to; i++) {
            long[] source = block(i).entities;
            int position = starts[i];
            for (int word = 0, end = starts[i + 1]; position < end; word++) {
                long left = masks[firstWords[i] + word];
                // A leaf that is wholly in view is mostly one run.
                int run = Long.numberOfTrailingZeros(~left);
                if (run >= FEWEST_TO_COPY) {
                    System.arraycopy(source, word * Long.SIZE, entitiesOut, position, run);
                    System.arraycopy(ROWS, word * Long.SIZE, rowsOut, position, run);
                    position += run;
                    left &= left + 1;
                }
                for (; left != 0; left &= left - 1) {
                    int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                    rowsOut[position] = (char) row;
                    entitiesOut[position++] = source[row];
                }
            }
        }
    }

    /** Lets go of the blocks, and keeps the ids. */
    public void forgetRows() {
        int before = blockCount;
        blockCount = 0;
        forgetBlocks(before);
    }

    /** Forgets what was found. */
    public void clear() {
        forgetRows();
        count = 0;
    }

    /** Gives back memory that has not been needed since the last call. */
    public void trim() {
        int length = blockDemand.trim(blocks.length, blockCount);
        if (length != blocks.length) {
            resizeBlocks(length);
        }
        length = wordDemand.trim(masks.length, 0);
        if (length != masks.length) {
            masks = new long[length];
        }
        resizeEntities(entityDemand.trim(entities.length, count));
    }

    private void forgetBlocks(int end) {
        Arrays.fill(blocks, blockCount, Math.max(blockCount, end), null);
    }

    private void resizeBlocks(int length) {
        cutting = Arrays.copyOf(cutting, length);
        firstWords = Arrays.copyOf(firstWords, length);
        starts = Arrays.copyOf(starts, length + 1);
        blocks = Arrays.copyOf(blocks, length);
    }

    private void resizeEntities(int length) {
        if (length != entities.length) {
            positions.release();
            rows = Arrays.copyOf(rows, length);
            entities = Arrays.copyOf(entities, length);
        }
    }

    /** Returns the number of entities that were found. */
    public int count() {
        return count;
    }

    /** Returns whether an entity was found. Any number of threads may ask at once. */
    public boolean contains(long entity) {
        return positions.find(entity, entities, count) >= 0;
    }

    /** Returns the entities, by position. */
    public long[] entities() {
        return entities;
    }

    /** Returns the entities' rows in their blocks, by position. */
    public char[] rows() {
        return rows;
    }

    /** Returns the number of blocks to test, and later the number that hold something. */
    public int blockCount() {
        return blockCount;
    }

    /** Returns a block. */
    public Block block(int number) {
        return Objects.requireNonNull(blocks[number]);
    }

    /** Returns the first position of a block. For the number after the last, it is the count. */
    public int start(int number) {
        return starts[number];
    }

    /** Returns the number of the block that holds a position. */
    public int blockAt(int position) {
        int found = Arrays.binarySearch(starts, 0, blockCount, position);
        return found >= 0 ? found : -found - 2;
    }

    /** Returns the most rows in a block to test, in whole words. */
    public int longestBlock() {
        return longestBlock;
    }

    /** Returns the number of entities in the blocks to test. */
    public int candidateCount() {
        return candidateCount;
    }

    /** Returns how many of those have to be put to a plane. */
    public int testedCount() {
        return testedCount;
    }
}
