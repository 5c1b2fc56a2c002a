package dev.orrery.ecs;

/**
 * Takes the values that go into {@link World#digest()}. Their order counts. All NaNs count as one, since processors
 * disagree on their bits. It is valid during the call that it is passed to, on that thread.
 */
public final class Digest {
    /** The tag of an entity that digests leave out, such as a camera that each player moves for themselves. */
    public static final ComponentType<Column> IGNORED = ComponentType.tag("IgnoredByDigest");

    private long state;

    Digest() {}

    /** Adds a whole number or an entity, and returns this. */
    public Digest add(long value) {
        // The finalizer of SplitMix64, in which every bit of the input reaches every bit of the result.
        long mixed = (state ^ value) + 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        state = mixed ^ mixed >>> 31;
        return this;
    }

    /** Adds a float or a double, and returns this. */
    public Digest add(double value) {
        return add(Double.doubleToLongBits(value));
    }

    /** Adds a truth value, and returns this. */
    public Digest add(boolean value) {
        return add(value ? 1 : 0);
    }

    /** Adds a text, and returns this. */
    public Digest add(String text) {
        for (int i = 0; i < text.length(); i++) {
            add(text.charAt(i));
        }
        return add(text.length());
    }

    private Digest from(long seed) {
        state = seed;
        return this;
    }

    /** Components are summed, so neither the order of rows nor that in which types were first used can show. */
    long of(World world) {
        long sum = 0;
        for (int index = 0; index < world.storage.chunkLimit(); index++) {
            Chunk chunk = world.storage.chunkOrNull(index);
            if (chunk != null && chunk.size() > 0 && !chunk.has(IGNORED)) {
                sum += of(chunk);
            }
        }
        for (int i = 0; i < world.snapshots.parts.size(); i++) {
            world.snapshots.parts.get(i).digest(from(0));
            sum += state;
        }
        return sum;
    }

    private long of(Chunk chunk) {
        long sum = 0;
        for (int row = 0; row < chunk.size(); row++) {
            sum += from(0).add(chunk.entity(row)).state;
        }
        for (int c = 0; c < chunk.archetype.components.length; c++) {
            Column column = chunk.column(c);
            if (column.type().role == ComponentType.Role.SIMULATED) {
                long seed = from(0).add(column.type().toString()).add(chunk.table.key.partition(c)).state;
                for (int row = 0; row < chunk.size(); row++) {
                    column.digest(row, from(seed).add(chunk.entity(row)));
                    sum += state;
                }
            }
        }
        return sum;
    }
}
