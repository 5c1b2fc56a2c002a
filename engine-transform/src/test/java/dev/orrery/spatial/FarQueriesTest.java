package dev.orrery.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.RenderChain;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.WorldTransform;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Queries while the origin jumps. */
class FarQueriesTest extends Arena {
    private static final double NEPTUNE = 4.5e12;
    private static final Vector3f AHEAD = new Vector3f(0, 0, -1);

    private final LargeWorld large = LargeWorld.of(world);
    private final long ship = transforms.create();
    private final long target = box(0, 0, -10);
    private int asked;

    FarQueriesTest() {
        hierarchy.setParent(target, ship);
        large.setAnchor(ship, NEPTUNE, 0, 0);
        large.follow(ship);
    }

    private void flyInEachStep(double way) {
        add(Phase.FIXED_UPDATE, SystemAccess.builder().write(LocalTransform.TYPE), context -> {
            large.setAnchor(ship, large.anchor(ship, new Vector3d()).add(way, 0, 0));
        });
    }

    private void askEveryKind() {
        SpatialQueries space = SpatialQueries.of(world);
        Vector3f at = transforms.worldPosition(ship, new Vector3f());
        assertThat(space.raycast(at, AHEAD, 20, -1, hits)).isTrue();
        assertThat(hits.distance(0)).isEqualTo(9.5f);
        assertThat(space.nearest(at, 1, -1, hits)).isOne();
        assertThat(hits.distance(0)).isEqualTo(9.5f);
        assertThat(space.overlapBox(new Vector3f(at).sub(0, 0, 10), at, -1, hits))
                .isOne();
        Matrix4d frustum = new Matrix4d().perspective(0.1, 1, 1, 20).translate(-at.x, -at.y, -at.z);
        assertThat(space.overlapFrustum(frustum, -1, hits)).isOne();
        asked++;
    }

    @ParameterizedTest
    @EnumSource(names = {"INPUT", "FIXED_UPDATE", "UPDATE", "PRE_RENDER", "RENDER"})
    void aSystemOfAnyPhaseFindsWhatIsBesideAFastShip(Phase phase) {
        SystemAccess.Builder asks = SystemAccess.builder().read(SpatialQueries.RESOURCE, LocalTransform.TYPE);
        // It writes, so that in the step it is first by registration, and sees the ship as the step began.
        add(phase, phase == Phase.FIXED_UPDATE ? asks.write(LocalTransform.TYPE) : asks, context -> askEveryKind());
        flyInEachStep(700);
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            for (int tick = 0; tick < 8; tick++) {
                loop.tick(3 * STEP / 2);
            }
        }
        assertThat(asked).isGreaterThanOrEqualTo(8);
        assertThat(large.origin(new Vector3d()).x).isGreaterThan(NEPTUNE + 7000);
    }

    @ParameterizedTest
    @EnumSource(names = {"FIXED_UPDATE", "UPDATE"})
    void onAServerWithNoPassOfItsOwnListenersStillRunBetweenSystems(Phase phase) {
        List<Long> made = new ArrayList<>();
        large.onOriginShift(shift -> made.add(world.create()));
        add(
                phase,
                SystemAccess.builder().read(SpatialQueries.RESOURCE, LocalTransform.TYPE),
                context -> askEveryKind());
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
        }
        assertThat(asked).isOne();
        assertThat(made).hasSize(1);
    }

    @Test
    void aJumpInTheMiddleOfAPhaseReachesTheSystemsAfterIt() {
        long camera = transforms.create();
        large.setAnchor(camera, NEPTUNE, 0, 0);
        large.follow(camera);
        add(Phase.PRE_RENDER, SystemAccess.builder().write(LocalTransform.TYPE), context -> {
            large.setAnchor(camera, NEPTUNE + 2000 * (asked + 1), 0, 0);
        });
        RenderChain.install(builder);
        add(
                Phase.PRE_RENDER,
                SystemAccess.builder().read(SpatialQueries.RESOURCE, LocalTransform.TYPE),
                context -> askEveryKind());
        add(Phase.PRE_RENDER, SystemAccess.builder().read(SpatialQueries.RESOURCE, WorldTransform.TYPE), context -> {
            Matrix4x3f matrix = transforms.worldMatrix(target, new Matrix4x3f());
            assertThat(around(SpatialQueries.of(world), matrix.m30(), 0, -10, 0))
                    .containsExactly(target);
        });
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
            loop.tick(STEP);
        }
        assertThat(asked).isEqualTo(2);
    }

    @Test
    void queriesAreRelativeToAnOriginThatWasSetAtOnce() {
        resolved();
        askEveryKind();
        large.setOrigin(NEPTUNE + 512, 64, -128);
        askEveryKind();
        long late = box(0, 0, 0);
        large.setAnchor(late, NEPTUNE + 512, 64, -100);
        assertThat(around(SpatialQueries.of(world), 0, 0, 28, 0)).containsExactly(late);

        add(
                Phase.UPDATE,
                SystemAccess.builder().include(SystemAccess.EXCLUSIVE),
                context -> large.setOrigin(NEPTUNE, 256, 0));
        add(Phase.UPDATE, SystemAccess.builder().read(SpatialQueries.RESOURCE, LocalTransform.TYPE), context -> {
            assertThat(large.origin(new Vector3d()).y).isEqualTo(256);
            SpatialQueries.of(world).nearest(transforms.worldPosition(ship, new Vector3f()), 1, -1, hits);
        });
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
        }
        assertThat(hits.distance(0)).isEqualTo(9.5f);
    }

    @Test
    void aSnapshotFromBetweenAJumpAndItsPassIsRightAfterTheNextPass() {
        resolved();
        large.setOrigin(NEPTUNE + 512, 0, 0);
        WorldSnapshot saved = new WorldSnapshot();
        world.snapshot(saved);
        for (int round = 0; round < 2; round++) {
            resolved();
            askEveryKind();
            large.setOrigin(NEPTUNE + 512 - 768 * round, 0, 0);
            resolved();
            askEveryKind();
            world.restore(saved);
        }
        resolved();
        askEveryKind();
    }

    @ParameterizedTest
    @CsvSource({"INPUT,700", "UPDATE,700", "UPDATE,3", "PRE_RENDER,700", "RENDER,700"})
    void pickingAgreesWithTheCameraAfterAnEarlierPassOfTheTick(Phase phase, double way) {
        long camera = cameras.create();
        hierarchy.setParent(camera, ship);
        world.add(ship, Interpolated.TYPE);
        flyInEachStep(way);
        add(Phase.FIXED_UPDATE, SystemAccess.builder().read(SpatialQueries.RESOURCE), context -> {});
        List<Boolean> picked = new ArrayList<>();
        add(phase, SystemAccess.builder().include(SpatialQueries.PICKING), context -> {
            Vector3f origin = new Vector3f();
            Vector3f direction = new Vector3f();
            float length = cameras.ray(camera, 1, 1, 2, 2, origin, direction);
            picked.add(SpatialQueries.drawn(world).raycast(origin, direction, length, -1, hits));
        });
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            for (int tick = 0; tick < 6; tick++) {
                loop.tick(5 * STEP / 2);
            }
            assertThat(loop.schedule().ambiguities()).isEmpty();
        }
        assertThat(picked.subList(1, 6)).containsOnly(true);
    }

    @Test
    void whatNoPassHasSeenIsNotPickedAtTheOrigin() {
        add(Phase.FIXED_UPDATE, SystemAccess.builder().include(SystemAccess.EXCLUSIVE), context -> box(50, 0, 0));
        add(Phase.UPDATE, SystemAccess.builder().include(SpatialQueries.PICKING), context -> {
            assertThat(around(SpatialQueries.drawn(world), 0, 0, 0, 1)).isEmpty();
        });
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            loop.tick(2 * STEP);
            assertThat(world.entityCount()).isEqualTo(4);
        }
    }
}
