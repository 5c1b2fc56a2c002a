package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.Entity;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.transform.internal.kernel.VectorsAtOnce;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A world large enough for the passes to take their changes in parallel, against a full recomputation. Parents and
 * references come before their dependents, and positions are whole numbers, so that sums are exact.
 */
@ExtendWith(VectorsAtOnce.class)
class LargePassTest extends SceneFixture {
    private static final int SIZE = 42_000;
    private static final int ROOTS = 6_000;
    private static final int NONE = -1;

    private final Random random = new Random(5);
    private final long[] ids = new long[SIZE];
    private final int[] parents = new int[SIZE];
    private final int[] references = new int[SIZE];
    private final float[] local = new float[SIZE];
    private final float[] drawnAt = new float[SIZE];
    private final BitSet posed = new BitSet();
    private final BitSet written = new BitSet();
    private final BitSet redrawn = new BitSet();
    private final AtomicBoolean broken = new AtomicBoolean();

    private TransformSystem worldPass;
    private RenderTransformSystem renderPass;

    @ParameterizedTest
    @CsvSource({"0, SCALAR", "1, VECTOR", "3, SCALAR"})
    void eachTickComputesJustWhatIsOutOfDate(int workers, TransformKernel kernel) {
        worldPass = new TransformSystem(Phase.PRE_RENDER, kernel);
        renderPass = new RenderTransformSystem(kernel);
        build();
        Set<String> traced = ConcurrentHashMap.newKeySet();
        try (EngineLoop loop = EngineLoop.builder()
                .world(world)
                .workers(workers)
                .add(worldPass)
                .add(renderPass)
                .build()) {
            loop.scheduler().setTracer((name, category, start, end, batches, longest) -> traced.add(name));
            tickAndCompare(loop, false);
            // All rows, all roots, enough to sweep for, few enough to push from, and none.
            for (int[] dense : new int[][] {{SIZE, 1}, {ROOTS, 1}, {SIZE, 3}, {SIZE, 97}, {ROOTS, 2_000}, {0, 1}}) {
                for (int node = 0; node < dense[0]; node += dense[1]) {
                    write(node);
                }
                tickAndCompare(loop, true);
            }
            posed.stream().forEach(this::draw);
            tickAndCompare(loop, true);

            for (int count : new int[] {1, 40, 2_000}) {
                random.ints(count, ROOTS, SIZE).forEach(this::reparent);
                random.ints(count / 10, ROOTS, SIZE).forEach(this::follow);
                random.ints(count, 0, SIZE).forEach(this::write);
                tickAndCompare(loop, false);
                random.ints(count, 0, SIZE).forEach(this::write);
                tickAndCompare(loop, true);
            }

            // The failed pass gets its changes again, along with those that come after it.
            for (int node = 0; node < ROOTS; node += 2) {
                write(node);
            }
            broken.set(true);
            assertThatThrownBy(() -> loop.tick(1)).hasRootCauseMessage("on purpose");
            broken.set(false);
            random.ints(100, 0, SIZE).forEach(this::write);
            tickAndCompare(loop, true);
            tickAndCompare(loop, true);
        }
        assertThat(traced).contains("transform changes", "interpolation changes");
    }

    private void build() {
        Arrays.fill(parents, NONE);
        Arrays.fill(references, NONE);
        for (int node = 0; node < SIZE; node++) {
            ids[node] = transforms.create();
            write(node);
            if (node >= ROOTS) {
                reparent(node);
                if (node % 100 == 0) {
                    follow(node);
                }
            }
            if (node % 5 < 3) {
                world.add(ids[node], RenderTransform.POSE);
                draw(node);
            }
        }
    }

    private void write(int node) {
        local[node] = random.nextInt(1000);
        transforms.setPosition(ids[node], local[node], 0, 0);
        written.set(node);
    }

    private void draw(int node) {
        drawnAt[node] = random.nextInt(1000);
        world.write(ids[node], RenderTransform.POSE).setPosition(world.rowOf(ids[node]), drawnAt[node], 0, 0);
        posed.set(node);
        redrawn.set(node);
    }

    private void reparent(int node) {
        int parent = random.nextInt(20) == 0 ? NONE : random.nextInt(node);
        if (parent != parents[node]) {
            parents[node] = parent;
            hierarchy.setParent(ids[node], parent == NONE ? Entity.NONE : ids[parent]);
            written.set(node);
        }
    }

    private void follow(int node) {
        references[node] = random.nextInt(node);
        TransformFunction add = (matrix, sources) -> {
            if (broken.get()) {
                throw new ArithmeticException("on purpose");
            }
            matrix.m30(matrix.m30() + sources.get(0).m30());
        };
        computed.set(ids[node], add, ids[references[node]]);
        written.set(node);
    }

    private void tickAndCompare(EngineLoop loop, boolean sameStructure) {
        loop.tick(1);
        float[] simulated = new float[SIZE];
        float[] drawn = new float[SIZE];
        BitSet drawnElsewhere = (BitSet) posed.clone();
        Matrix4x3f actual = new Matrix4x3f();
        Matrix4x3f expected = new Matrix4x3f();
        for (int node = 0; node < SIZE; node++) {
            simulated[node] = local[node];
            drawn[node] = posed.get(node) ? drawnAt[node] : local[node];
            for (int source : new int[] {parents[node], references[node]}) {
                if (source != NONE) {
                    simulated[node] += simulated[source];
                    drawn[node] += drawn[source];
                    for (BitSet inherited : new BitSet[] {written, redrawn, drawnElsewhere}) {
                        inherited.set(node, inherited.get(node) || inherited.get(source));
                    }
                }
            }
            if (!transforms.worldMatrix(ids[node], actual).equals(expected.m30(simulated[node]), 0)
                    || !transforms.renderMatrix(ids[node], actual).equals(expected.m30(drawn[node]), 0)) {
                throw new AssertionError("Node " + node + " has\n" + actual + "instead of\n" + expected);
            }
        }
        assertThat(worldPass.resolvedCount()).isEqualTo(written.cardinality());
        redrawn.or(written);
        redrawn.and(drawnElsewhere);
        if (sameStructure) {
            assertThat(renderPass.resolvedCount()).isEqualTo(redrawn.cardinality());
        } else {
            assertThat(renderPass.resolvedCount()).isBetween(redrawn.cardinality(), drawnElsewhere.cardinality());
        }
        written.clear();
        redrawn.clear();
    }
}
