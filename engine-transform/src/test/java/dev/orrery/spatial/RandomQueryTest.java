package dev.orrery.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.render.RenderChain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.LongPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomQueryTest {
    private static final int KINDS = 6;
    private static final int ALL = Integer.MAX_VALUE;

    /** By kind, the queries that found something. */
    private final AtomicIntegerArray fruitful = new AtomicIntegerArray(KINDS);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void everyKindOfQueryFromParallelJobsAgreesWithAScanInDoubles(int workers) {
        RandomArena arena = new RandomArena(workers);
        RenderChain.install(arena.builder.workers(workers));
        arena.add(Phase.FIXED_UPDATE, SystemAccess.builder().include(SystemAccess.EXCLUSIVE), context -> arena.step());
        SystemAccess.Builder asks =
                SystemAccess.builder().include(SpatialQueries.PICKING).read(SpatialQueries.RESOURCE, Volumes.TYPE);
        int[] tick = {0};
        arena.add(Phase.RENDER, asks, context -> {
            // In every tick, since only an index that is searched moves what rests into its tree.
            SpatialQueries.drawn(arena.world).overlapSphere(RandomArena.HEAP, 0, 0, arena.hits);
            for (int view = 0; view < 2 && tick[0] % 12 == 0; view++) {
                SpatialQueries space = view == 0 ? SpatialQueries.of(arena.world) : SpatialQueries.drawn(arena.world);
                List<Solid> solids = arena.solids(view == 1);
                long seed = 1_000_000L * workers + 2_000L * tick[0] + 1_000L * view;
                context.jobs().scheduleParallel(15 * KINDS, (from, to) -> {
                    Hits hits = new Hits();
                    for (int i = from; i < to; i++) {
                        ask(space, solids, i % KINDS, new Random((seed + i) * 0x9E37_79B9_7F4A_7C15L), hits);
                    }
                });
            }
        });
        try (EngineLoop loop = arena.builder.build()) {
            for (; tick[0] <= 108; tick[0]++) {
                IntStream.range(0, 15).forEach(i -> arena.edit());
                loop.tick(Arena.STEP * 2 / 3);
            }
        }
        assertThat(IntStream.range(0, KINDS).map(fruitful::get)).allMatch(count -> count > 100);
    }

    /** Their leaves have sieves of their own. */
    @Test
    void smallBoxesOnAPlaneAgreeWithTheScanToo() {
        Arena arena = new Arena();
        Random random = new Random(5);
        List<Solid> solids = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            long entity = arena.box(0, 0, 0);
            arena.transforms.setPosition(
                    entity, vector(random, RandomArena.SIDE / 2f).mul(1, 0.05f, 1));
            arena.transforms.setScale(entity, vector(random, 0.1f).add(0.5f, 0.5f, 0.5f));
            Matrix4x3f matrix = arena.transforms.freshWorldMatrix(entity, new Matrix4x3f());
            solids.add(new Solid(entity, 1, matrix, new Vector3f(-0.5f), new Vector3f(0.5f)));
        }
        SpatialQueries space = arena.resolved();
        for (int i = 0; i < 300; i++) {
            ask(space, solids, 2 + i % 2, random, arena.hits);
            Vector3f from = vector(random, RandomArena.SIDE / 2f).mul(1, 0, 1);
            Vector3f toward = vector(random, 1).mul(1, 0.001f, 1);
            space.raycastAll(from, toward, 30, -1, arena.hits);
            Vector3d origin = new Vector3d(from);
            Vector3d unit = new Vector3d(toward).normalize();
            compare(arena.hits, solids, solid -> solid.enter(origin, unit), 30, ALL);
            fruitful.addAndGet(1, Math.min(arena.hits.count(), 1));
        }
        assertThat(IntStream.of(1, 2, 3).map(fruitful::get)).allMatch(count -> count > 50);
    }

    private void ask(SpatialQueries space, List<Solid> all, int kind, Random random, Hits hits) {
        int layers = random.nextBoolean() ? -1 : 1 + random.nextInt(7);
        LongPredicate filter = random.nextBoolean() ? null : entity -> entity % 3 != 0;
        List<Solid> solids = all.stream()
                .filter(solid -> (solid.layers & layers) != 0 && (filter == null || filter.test(solid.entity)))
                .toList();
        int style = random.nextInt(4);
        Vector3f direction = vector(random, 1);
        Vector3f point = vector(random, RandomArena.SIDE / 2f);
        if (style == 0) {
            // Inside a box, which is one of the trees' half of the time.
            point.set(all.get(random.nextInt(random.nextBoolean() ? 300 : all.size()))
                            .center())
                    .add(vector(random, 0.01f));
        } else if (style == 1) {
            // Along an axis, in the planes of the faces and the flat boxes of the lattice.
            point.mul(2, 0.5f, 2).round().mul(0.5f);
            direction.zero().setComponent(random.nextInt(3), random.nextBoolean() ? 3 : -1);
        }
        float reach = random.nextInt(4) == 0 ? Float.POSITIVE_INFINITY : random.nextFloat(kind < 2 ? 60 : 12);
        Vector3d origin = new Vector3d(point);
        Vector3d unit = new Vector3d(direction).normalize();
        switch (kind) {
            case 0 -> {
                space.raycast(point, direction, reach, layers, filter, hits);
                compare(hits, solids, solid -> solid.enter(origin, unit), reach, 1);
            }
            case 1 -> {
                space.raycastAll(point, direction, reach, layers, filter, hits);
                compare(hits, solids, solid -> solid.enter(origin, unit), reach, ALL);
            }
            case 2 -> {
                space.overlapSphere(point, reach, layers, filter, hits);
                compare(hits, solids, solid -> solid.distance(point), reach, ALL);
            }
            case 3 -> {
                int count = 1 + random.nextInt(random.nextBoolean() ? 8 : 200);
                space.nearest(point, count, reach, layers, filter, hits);
                compare(hits, solids, solid -> solid.distance(point), reach, count);
            }
            case 4 -> {
                Vector3f max = vector(random, 12).absolute().add(point);
                space.overlapBox(point, max, layers, filter, hits);
                compare(hits, solids, solid -> solid.gap(point, max), 0, ALL);
            }
            default -> {
                Matrix4d frustum = new Matrix4d()
                        .perspective(random.nextDouble(0.05, 2), 1.5, 0.5, random.nextDouble(5, 40))
                        .lookAt(origin, new Vector3d(origin).add(unit), new Vector3d(0.1, 1, 0.2));
                space.overlapFrustum(frustum, layers, filter, hits);
                compare(hits, solids, solid -> solid.outside(frustum), 0, ALL);
            }
        }
        fruitful.addAndGet(kind, Math.min(hits.count(), 1));
    }

    private static Vector3f vector(Random random, float reach) {
        float height = Math.min(reach, 4);
        return new Vector3f(
                random.nextFloat(-reach, reach), random.nextFloat(-height, height), random.nextFloat(-reach, reach));
    }

    /** Only a box within rounding of the reach, or of the last hit, may go either way. */
    private static void compare(Hits hits, List<Solid> solids, ToDoubleFunction<Solid> measure, float reach, int most) {
        Map<Long, Float> found = new HashMap<>();
        for (int i = 0; i < hits.count(); i++) {
            found.put(hits.entity(i), hits.distance(i));
            if (i > 0
                    && hits.distance(i - 1) >= hits.distance(i)
                    && (hits.distance(i - 1) > hits.distance(i) || hits.entity(i - 1) >= hits.entity(i))) {
                fail("Hit %d is out of order.", i);
            }
        }
        assertThat(found).hasSize(hits.count()).hasSizeLessThanOrEqualTo(most);
        double last = hits.count() == most ? hits.distance(most - 1) : reach;
        for (Solid solid : solids) {
            double expected = measure.applyAsDouble(solid);
            Float distance = found.remove(solid.entity);
            double room = solid.tolerance();
            if (distance == null
                    ? expected < last - room
                    : expected > reach + room || Math.abs(distance - Math.max(expected, 0)) > room) {
                fail("Entity %d is at %s, but was found at %s, within %s.", solid.entity, expected, distance, last);
            }
        }
        assertThat(found).as("hits that are not there").isEmpty();
    }
}
