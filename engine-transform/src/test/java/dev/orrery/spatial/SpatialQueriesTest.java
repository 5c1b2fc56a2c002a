package dev.orrery.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.RenderChain;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.TransformSystem;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Matrix4d;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SpatialQueriesTest extends Arena {
    private static final Vector3f ZERO = new Vector3f();
    private static final Vector3f X = new Vector3f(1, 0, 0);

    @Test
    void aFirstQueryAfterATickOfTheRenderChainIsCurrent() {
        long near = box(10, 0, 0);
        long far = box(30, 0, 0);
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
            SpatialQueries space = SpatialQueries.of(world);
            assertThat(space.raycast(ZERO, X, 100, -1, hits)).isTrue();
            assertThat(entities(hits)).containsExactly(near);
            assertThat(hits.distance(0)).isEqualTo(9.5f);

            transforms.setPosition(far, 0, 5, 0);
            loop.tick(STEP);
            assertThat(space.nearest(ZERO, 8, -1, hits)).isEqualTo(2);
            assertThat(entities(hits)).containsExactly(far, near);
            assertThat(hits.distance(0)).isEqualTo(4.5f);
            assertThatThrownBy(() -> hits.entity(2)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void anEntityThatNoPassHasSeenIsNotFoundAtTheOrigin() {
        long entity = box(10, 0, 0);
        assertThat(around(SpatialQueries.of(world), 0, 0, 0, 1)).isEmpty();
        assertThat(around(SpatialQueries.of(world), 10, 0, 0, 1)).containsExactly(entity);
    }

    @Test
    void aRayMissesTheEmptyCornerOfATurnedBoxThatASphereTouches() {
        long plank = box(0, 0, 0);
        transforms.setScale(plank, 10, 1, 0.1f);
        transforms.setRotation(plank, new Quaternionf().rotationY((float) (Math.PI / 4)));
        Vector3f down = new Vector3f(0, -1, 0);
        assertThat(resolved().raycast(new Vector3f(3, 5, 3), down, 10, -1, hits))
                .isFalse();
        assertThat(resolved().raycast(new Vector3f(3, 5, -3), down, 10, -1, hits))
                .isTrue();
        assertThat(around(resolved(), 3, 0, 3, 0)).containsExactly(plank);
    }

    @Test
    void touchingCountsAndTheNextFloatDoesNot() {
        box(10, 0, 0);
        SpatialQueries space = resolved();
        assertThat(space.raycast(new Vector3f(0, 0.5f, -0.5f), X, 9.5f, -1, hits))
                .isTrue();
        assertThat(space.raycast(new Vector3f(0, Math.nextUp(0.5f), 0), X, 20, -1, hits))
                .isFalse();
        assertThat(space.raycast(ZERO, X, Math.nextDown(9.5f), -1, hits)).isFalse();
        assertThat(space.overlapSphere(ZERO, 9.5f, -1, hits)).isOne();
        assertThat(space.overlapSphere(ZERO, Math.nextDown(9.5f), -1, hits)).isZero();
        assertThat(space.overlapBox(ZERO, new Vector3f(9.5f, 0, 0), -1, hits)).isOne();
        assertThat(space.overlapBox(ZERO, new Vector3f(Math.nextDown(9.5f), 0, 0), -1, hits))
                .isZero();
    }

    @Test
    void amongThousandsAtOnePointTheLeastEntitiesComeFirst() {
        LongStream.range(0, 100).forEach(i -> world.destroy(box(0, 0, 0)));
        List<Long> heap =
                IntStream.range(0, 3_000).mapToObj(i -> box(4, 0, 0)).sorted().toList();
        SpatialQueries space = resolved();
        space.nearest(ZERO, 5, -1, hits);
        assertThat(entities(hits)).isEqualTo(heap.subList(0, 5));
        space.raycast(ZERO, X, 9, -1, hits);
        assertThat(entities(hits)).isEqualTo(heap.subList(0, 1));
        assertThat(around(space, 0, 0, 0, 9)).isEqualTo(heap);
    }

    @Test
    void aBoxAsLargeAsFloatsGoIsEverywhereAndOneThatOverflowsIsNowhere() {
        long sky = box(3, 0, 0);
        float most = Float.MAX_VALUE;
        renderables.setBounds(sky, -most, -most, -most, most, most, most);
        transforms.setScale(sky, 2, 2, 2);
        long parent = transforms.create();
        long lost = box(most, 0, 0);
        hierarchy.setParent(lost, parent);
        transforms.setScale(parent, most, 1, 1);
        assertThat(around(resolved(), -1e30f, 0, 0, Float.POSITIVE_INFINITY)).containsExactly(sky);
        assertThat(resolved().raycastAll(new Vector3f(most), new Vector3f(1, 2, 3), 1, -1, hits))
                .isOne();
    }

    @Test
    void badNumbersAreRefusedAndLeaveTheHits() {
        long entity = box(1, 0, 0);
        SpatialQueries space = resolved();
        around(space, 0, 0, 0, 5);
        Vector3f nan = new Vector3f(0, Float.NaN, 0);
        List<Runnable> calls = List.of(
                () -> space.raycast(nan, X, 1, -1, hits),
                () -> space.raycast(ZERO, nan, 1, -1, hits),
                () -> space.raycast(ZERO, ZERO, 1, -1, hits),
                () -> space.raycastAll(ZERO, X, -1, -1, hits),
                () -> space.raycastAll(ZERO, X, Float.NaN, -1, hits),
                () -> space.overlapSphere(nan, 1, -1, hits),
                () -> space.overlapSphere(ZERO, -1, -1, hits),
                () -> space.overlapSphere(ZERO, Float.NaN, -1, hits),
                () -> space.overlapBox(X, ZERO, -1, hits),
                () -> space.overlapBox(nan, X, -1, hits),
                () -> space.overlapFrustum(new Matrix4d().m30(Double.NaN), -1, hits),
                () -> space.overlapFrustum(new Matrix4d().scaling(0), -1, hits),
                () -> space.nearest(ZERO, -1, -1, hits),
                () -> volumes.add(entity, nan, X, 1),
                () -> Volumes.add(world.newCommandBuffer(), entity, X, ZERO, 1));
        calls.forEach(call ->
                assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining("must"));
        assertThat(entities(hits)).containsExactly(entity);
        assertThat(world.has(entity, Volumes.TYPE)).isFalse();
    }

    @Test
    void aFilterMayAskIntoOtherHitsButNotItsOwn() {
        long wall = box(2, 0, 0);
        box(4, 0, 0);
        SpatialQueries space = resolved();
        Hits sight = new Hits();
        space.overlapSphere(ZERO, 9, -1, seen -> space.raycast(ZERO, X, 9, -1, sight) && sight.entity(0) == seen, hits);
        assertThat(entities(hits)).containsExactly(wall);
        assertThatIllegalStateException()
                .isThrownBy(() -> space.overlapSphere(ZERO, 9, -1, seen -> space.raycast(ZERO, X, 9, -1, hits), hits));
        assertThat(around(space, 0, 0, 0, 9)).hasSize(2);
    }

    @Test
    void aServerWithNoOtherSystemSeesEachStepAsItBegan() {
        long runner = transforms.create();
        volumes.add(runner, ZERO, ZERO, 1);
        List<Float> seen = new ArrayList<>();
        SystemAccess.Builder access =
                SystemAccess.builder().read(SpatialQueries.RESOURCE).write(LocalTransform.TYPE, Volumes.TYPE);
        add(Phase.FIXED_UPDATE, access, context -> {
            transforms.setPosition(runner, seen.size() + 1f, 0, 0);
            volumes.setLayers(runner, seen.size() % 2 == 0 ? 2 : 1);
            SpatialQueries.of(world).nearest(ZERO, 1, seen.size() % 2 == 0 ? 1 : 2, hits);
            seen.add(hits.distance(0));
        });
        try (EngineLoop loop = builder.build()) {
            loop.tick(3 * STEP);
            loop.tick(STEP);
        }
        assertThat(seen).containsExactly(0f, 1f, 2f, 3f);
    }

    @Test
    void gameplayGetsTheSameAnswersAtThirtyAndAtTwoHundredAndFortyTicksASecond() {
        List<String> slow = chase(30);
        assertThat(slow).hasSize(90).doesNotHaveDuplicates().isEqualTo(chase(240));
    }

    /** Each body runs from its nearest neighbour, with a turret on top. Some are replaced as they go. */
    private static List<String> chase(int ticksPerSecond) {
        Arena arena = new Arena();
        long[] bodies = LongStream.range(0, 200)
                .map(i -> arena.box(i * 7f % 40, 0, i * 13f % 37))
                .toArray();
        for (long body : bodies) {
            arena.world.add(body, Interpolated.TYPE);
            arena.hierarchy.setParent(arena.box(0, 2, 0), body);
        }
        List<String> answers = new ArrayList<>();
        SystemAccess.Builder access =
                SystemAccess.builder().read(SpatialQueries.RESOURCE).write(LocalTransform.TYPE);
        arena.add(Phase.FIXED_UPDATE, access, context -> {
            StringBuilder text = new StringBuilder();
            for (long body : bodies) {
                Vector3f at = arena.transforms.position(body, new Vector3f());
                SpatialQueries.of(arena.world).nearest(at, 4, -1, other -> other != body, arena.hits);
                text.append(entities(arena.hits)).append(arena.hits.distance(3));
                Vector3f away =
                        new Vector3f(at).sub(arena.transforms.worldPosition(arena.hits.entity(1), new Vector3f()));
                arena.transforms.setPosition(body, at.add(0.1f * away.x, 0, 0.1f * away.z));
            }
            answers.add(text.toString());
            CommandBuffer commands = context.commands();
            long mine = TransformCommands.create(commands);
            TransformCommands.setPosition(commands, mine, answers.size() % 40, 0, 9);
            Volumes.add(commands, mine, ZERO, X, 1);
        });
        RenderChain.install(arena.builder);
        try (EngineLoop loop = arena.builder.build()) {
            while (answers.size() < 90) {
                loop.tick(1_000_000_000 / ticksPerSecond);
            }
        }
        return answers.subList(0, 90);
    }

    @Test
    void pickingFindsABodyWhereItIsDrawnAndGameplayWhereItIs() {
        long body = box(0, 0, 0);
        world.add(body, Interpolated.TYPE);
        add(Phase.FIXED_UPDATE, SystemAccess.builder().write(LocalTransform.TYPE), context -> {
            transforms.setPosition(
                    body, transforms.position(body, new Vector3f()).add(10, 0, 0));
        });
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            loop.tick(2 * STEP + STEP / 2);
            assertThat(around(SpatialQueries.of(world), 20, 0, 0, 0)).containsExactly(body);
            assertThat(around(SpatialQueries.drawn(world), 20, 0, 0, 0)).isEmpty();
            assertThat(around(SpatialQueries.drawn(world), 15, 0, 0, 0)).containsExactly(body);
        }
    }

    @Test
    void aSystemThatAsksWithoutDeclaringItFails() {
        add(Phase.UPDATE, SystemAccess.builder(), context -> around(SpatialQueries.of(world), 0, 0, 0, 1));
        try (EngineLoop loop = builder.build()) {
            assertThatThrownBy(() -> loop.tick(STEP)).rootCause().hasMessageContaining("read SpatialQueries");
        }
    }

    @Test
    void aSystemThatPicksWithoutDeclaringItIsToldWhatToInclude() {
        SpatialQueries drawn = SpatialQueries.drawn(world);
        add(Phase.UPDATE, SystemAccess.builder(), context -> around(drawn, 0, 0, 0, 1));
        try (EngineLoop loop = builder.build()) {
            assertThatThrownBy(() -> loop.tick(STEP)).cause().hasMessageContaining("SpatialQueries.PICKING");
        }
    }

    @Test
    void onlyThePhasesThatAskGetASystem() {
        add(Phase.UPDATE, SystemAccess.builder().read(SpatialQueries.RESOURCE), context -> {});
        add(Phase.UPDATE, SystemAccess.builder().read(SpatialQueries.RESOURCE), context -> {});
        add(Phase.INPUT, SystemAccess.builder().include(SystemAccess.EXCLUSIVE), context -> {});
        try (EngineLoop loop = builder.build()) {
            assertThat(loop.schedule().systems(Phase.UPDATE))
                    .map(EngineSystem::name)
                    .containsExactly("OriginBeforePhase", "SpatialIndex", "Script", "Script");
            assertThat(loop.schedule().systems(Phase.INPUT)).hasSize(1);
            assertThat(loop.schedule().ambiguities()).isEmpty();
        }
    }

    @Test
    void movingAndAskingAllocateNothing() {
        long[] movers = LongStream.range(0, 600).map(i -> box(0, 0, 0)).toArray();
        SpatialQueries space = resolved();
        TransformSystem pass = new TransformSystem();
        long camera = cameras.create();
        Vector3f origin = new Vector3f();
        Vector3f direction = new Vector3f();
        Matrix4d frustum = new Matrix4d();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // Buffers fill and the JVM links calls a finite number of times, whereas garbage would be in every window.
        long bytes = -1;
        for (int window = 0; window < 30 && bytes != 0; window++) {
            bytes = -threads.getCurrentThreadAllocatedBytes();
            for (int round = 0; round < 4; round++) {
                for (int i = 0; i < movers.length; i++) {
                    transforms.setPosition(movers[i], (i + 9f * round) % 30 - 15, 0, -i / 30f);
                }
                pass.resolve(world);
                space.raycastAll(origin, direction, cameras.ray(camera, 1, 1, 2, 2, origin, direction), -1, hits);
                space.overlapFrustum(cameras.frustum(camera, 0, 0, 2, 2, 2, 2, frustum), -1, hits);
                space.overlapBox(ZERO, X, -1, hits);
                space.nearest(ZERO, 8, -1, hits);
                space.overlapSphere(ZERO, 99, -1, hits);
            }
            bytes += threads.getCurrentThreadAllocatedBytes();
        }
        assertThat(bytes).isZero();
        assertThat(hits.count()).isEqualTo(movers.length);
    }
}
