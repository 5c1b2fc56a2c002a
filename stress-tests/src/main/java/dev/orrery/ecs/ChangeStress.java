package dev.orrery.ecs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.StartLine;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

/** Races between writers of different rows, as a reader of changes sees them. Unlisted outcomes are forbidden. */
public final class ChangeStress {
    private static final ComponentType<IntColumn> VALUE = ComponentType.ints("Value", 1);
    private static final ComponentType<Column> ELSEWHERE = ComponentType.tag("Elsewhere");

    private ChangeStress() {}

    /** Two neighbours, a third row that nobody writes, an entity in another chunk, and a reader that is up to date. */
    abstract static class Writers {
        final World world = new World();
        private final StartLine line = new StartLine();
        private final Query changed = world.query().changed(VALUE).build();

        final long entity = world.create(VALUE);
        final long neighbour = world.create(VALUE);
        final long distant = world.create(VALUE, ELSEWHERE);

        Writers() {
            world.create(VALUE);
            changed.forEach((chunk, rows) -> {});
        }

        final void write(long target, int value) {
            IntColumn column = world.write(target, VALUE);
            int row = world.rowOf(target);
            line.meet();
            column.set(row, 0, value);
        }

        /** Returns the values of the changed rows, as decimal digits. An unwritten row shows as a zero. */
        final String readChanges() {
            StringBuilder values = new StringBuilder();
            changed.forEach((chunk, rows) -> {
                for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                    values.append(chunk.read(VALUE).get(row, 0));
                }
            });
            return values.isEmpty() ? "none" : values.toString();
        }
    }

    /**
     * Another chunk is already marked, and must stay so. Marks of neighbouring rows must not overwrite each other. It
     * fails if a mark rewrites its whole word.
     */
    @JCStressTest
    @Outcome(id = "123, none", expect = ACCEPTABLE, desc = "The reader got every row and every value, once.")
    @State
    public static class TwoMarksInOneChunk extends Writers {
        public TwoMarksInOneChunk() {
            world.write(distant, VALUE).set(world.rowOf(distant), 0, 3);
        }

        @Actor
        public void first() {
            write(entity, 1);
        }

        @Actor
        public void second() {
            write(neighbour, 2);
        }

        @Arbiter
        public void check(LL_Result result) {
            result.r1 = readChanges();
            result.r2 = readChanges();
        }
    }

    /**
     * The marks of neighbouring chunks must not overwrite each other. It fails if {@code RowChanges.enqueue} rewrites
     * the whole word that holds its chunk's mark.
     */
    @JCStressTest
    @Outcome(id = "12, none", expect = ACCEPTABLE, desc = "The reader got both chunks, once.")
    @State
    public static class FirstMarksInTwoChunks extends Writers {
        @Actor
        public void first() {
            write(entity, 1);
        }

        @Actor
        public void second() {
            write(distant, 2);
        }

        @Arbiter
        public void check(LL_Result result) {
            result.r1 = readChanges();
            result.r2 = readChanges();
        }
    }
}
