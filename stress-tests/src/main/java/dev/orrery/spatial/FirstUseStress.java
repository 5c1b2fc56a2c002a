package dev.orrery.spatial;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.ecs.World;
import dev.orrery.render.internal.index.EntityPositions;
import dev.orrery.stress.StartLine;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.Transforms;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Races to build something that the first of any number of threads builds for all. Unlisted outcomes are forbidden. */
public final class FirstUseStress {
    private FirstUseStress() {}

    /**
     * The table behind {@code Visibility.contains}, which still holds the last culling's entities. It fails if the table is
     * published before it is full, or if a second thread fills it again.
     */
    @JCStressTest
    @Outcome(id = "63, 62", expect = ACCEPTABLE, desc = "Both found their entities.")
    @State
    public static class TwoQuestionsAfterACulling {
        private static final long[] BEFORE = LongStream.range(100, 164).toArray();
        private static final long[] SEEN = LongStream.range(0, 64).toArray();

        private final EntityPositions positions = new EntityPositions();
        private final StartLine line = new StartLine();

        public TwoQuestionsAfterACulling() {
            positions.find(BEFORE[0], BEFORE, BEFORE.length);
            positions.invalidate();
        }

        @Actor
        public void first(II_Result result) {
            line.meet();
            result.r1 = positions.find(63, SEEN, SEEN.length);
        }

        @Actor
        public void second(II_Result result) {
            line.meet();
            result.r2 = positions.find(62, SEEN, SEEN.length);
        }
    }

    /** The first anchors of one chunk. It fails if each thread makes an array of its own. */
    @JCStressTest
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "Both anchors were kept.")
    @State
    public static class TwoFirstAnchors {
        private final World world = new World();
        private final LargeWorld large = LargeWorld.of(world);
        private final long one = Transforms.of(world).create();
        private final long other = Transforms.of(world).create();
        private final StartLine line = new StartLine();

        @Actor
        public void first() {
            line.meet();
            large.setAnchor(one, 1, 0, 0);
        }

        @Actor
        public void second() {
            line.meet();
            large.setAnchor(other, 2, 0, 0);
        }

        @Arbiter
        public void check(II_Result result) {
            result.r1 = (int) large.anchor(one, new Vector3d()).x;
            result.r2 = (int) large.anchor(other, new Vector3d()).x;
        }
    }

    /** Outside a loop, the first query fills the tree. It fails if the other thread searches or fills it meanwhile. */
    @JCStressTest
    @Outcome(id = "2, 2", expect = ACCEPTABLE, desc = "Both found both volumes.")
    @State
    public static class TwoQueriesAfterAChange {
        private final World world = new World();
        private final SpatialQueries space = SpatialQueries.of(world);
        private final StartLine line = new StartLine();

        public TwoQueriesAfterAChange() {
            for (int i = 0; i < 2; i++) {
                Volumes.of(world).add(Transforms.of(world).create(), new Vector3f(-1), new Vector3f(1), 1);
            }
        }

        private int ask() {
            Hits hits = new Hits();
            line.meet();
            return space.overlapSphere(new Vector3f(), 1, -1, hits);
        }

        @Actor
        public void first(II_Result result) {
            result.r1 = ask();
        }

        @Actor
        public void second(II_Result result) {
            result.r2 = ask();
        }
    }
}
