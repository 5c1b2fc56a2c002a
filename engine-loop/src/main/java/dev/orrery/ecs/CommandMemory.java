package dev.orrery.ecs;

import org.jspecify.annotations.Nullable;

/**
 * The arrays that a world's command logs borrow while they hold commands. So memory follows the commands of one moment,
 * and not the largest burst that each log has ever seen. Any thread may call any method.
 */
final class CommandMemory {
    /** What an empty log has. */
    static final Block NONE = new Block(0);

    private static final int LEAST_WORDS = 32;
    /** Each size may keep this many words in reserve for good, so that a load that wavers allocates nothing. */
    private static final int RESERVE = 8192;

    // By the logarithm of the size.
    private final @Nullable Block[] free = new Block[Integer.SIZE];
    private final int[] freeCount = new int[Integer.SIZE];
    /** The lowest that the count has been since the last trim. */
    private final int[] unused = new int[Integer.SIZE];

    /** Returns a block of at least that many words, with no objects in it. */
    Block take(int words) {
        int size = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(LEAST_WORDS, words) - 1);
        Block block = poll(size);
        return block != null ? block : new Block(1 << size);
    }

    private synchronized @Nullable Block poll(int size) {
        Block block = free[size];
        if (block != null) {
            free[size] = block.next;
            block.next = null;
            unused[size] = Math.min(unused[size], --freeCount[size]);
        }
        return block;
    }

    /** Takes back a block that has no objects in it. */
    synchronized void giveBack(Block block) {
        int size = Integer.numberOfTrailingZeros(block.words.length);
        block.next = free[size];
        free[size] = block;
        freeCount[size]++;
    }

    synchronized void trim() {
        for (int size = 0; size < free.length; size++) {
            for (int surplus = unused[size] - (RESERVE >> size); surplus > 0; surplus--) {
                poll(size);
            }
            unused[size] = freeCount[size];
        }
    }

    /** Room for a log: at each position a kind, and either a word or an object. */
    static final class Block {
        final byte[] kinds;
        final long[] words;
        final @Nullable Object[] objects;
        private @Nullable Block next;

        private Block(int length) {
            kinds = new byte[length];
            words = new long[length];
            objects = new Object[length];
        }
    }
}
