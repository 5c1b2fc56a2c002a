package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LargeWorldTest {
    private static final double NEPTUNE = 4.5e12;

    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final Hierarchy hierarchy = Hierarchy.of(world);
    private final LargeWorld large = LargeWorld.of(world);
    private final TransformSystem pass = new TransformSystem();

    private long rootAt(double x) {
        long root = transforms.create();
        large.setAnchor(root, x, 0, 0);
        return root;
    }

    private long childAt(long parent, float x) {
        long child = transforms.create(parent);
        transforms.setPosition(child, x, 0, 0);
        return child;
    }

    private Vector3d absolute(long entity) {
        return large.worldPosition(entity, new Vector3d());
    }

    private float[] matrix(long entity) {
        return transforms.worldMatrix4x4(entity, new float[16], 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e7, NEPTUNE})
    void whatStayedAtTheOldOriginHasTheSameBitsOnReturn(double far) {
        SplittableRandom random = new SplittableRandom(1);
        List<Long> home = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            long entity = transforms.create(i < 50 ? Entity.NONE : home.get(random.nextInt(i)));
            transforms.setPosition(entity, random.nextFloat(), -0f, random.nextFloat(100));
            transforms.setRotation(entity, random.nextFloat(), 1, 0, 1);
            home.add(entity);
        }
        pass.resolve(world);
        float[][] before = home.stream().map(this::matrix).toArray(float[][]::new);
        long camera = rootAt(far);
        large.follow(camera);
        pass.resolve(world);
        assertThat(matrix(home.get(0))[12]).isCloseTo((float) -far, within((float) far / 1e4f));
        for (long entity : home) {
            assertThat(transforms.freshWorldMatrix(entity, new Matrix4x3f()))
                    .isEqualTo(transforms.worldMatrix(entity, new Matrix4x3f()));
        }
        large.setAnchor(camera, -3, 0, 0);
        pass.resolve(world);
        assertThat(home.stream().map(this::matrix).toArray(float[][]::new)).isDeepEqualTo(before);
    }

    @Test
    void theOriginJumpsOnlyWhenItsEntityIsFarSoAStaticSceneStaysFree() {
        childAt(rootAt(NEPTUNE), 1);
        long camera = rootAt(NEPTUNE);
        List<Double> shifts = new ArrayList<>();
        large.onOriginShift(shift -> shifts.add(shift.x()));
        large.follow(camera);
        pass.resolve(world);
        pass.resolve(world);
        assertThat(pass.resolvedCount()).isZero();
        transforms.setPosition(camera, 1024, 0, 0);
        pass.resolve(world);
        assertThat(pass.resolvedCount()).isEqualTo(1);
        transforms.setPosition(camera, 1025, 0, 0);
        pass.resolve(world);
        assertThat(pass.resolvedCount()).isEqualTo(3);
        assertThat(shifts).containsExactly(NEPTUNE, 1024.0);

        world.destroy(camera);
        pass.resolve(world);
        assertThat(large.followed()).isEqualTo(Entity.NONE);
        assertThat(large.origin(new Vector3d()).x).isEqualTo(NEPTUNE + 1024);
    }

    @ParameterizedTest
    @EnumSource(names = {"INPUT", "FIXED_UPDATE", "UPDATE", "PRE_RENDER"})
    void theOriginJumpsInTheTickInWhichItsEntityLeaves(Phase phase) {
        long camera = transforms.create();
        SystemAccess access = SystemAccess.builder().write(LocalTransform.TYPE).build();
        EngineSystem leave = EngineSystem.of("Leave", phase, access, (context, done) -> {
            large.setAnchor(camera, NEPTUNE + 0.5, 0, 0);
            return done;
        });
        try (EngineLoop loop = EngineLoop.builder()
                .world(world)
                .workers(0)
                .add(pass)
                .add(leave)
                .build()) {
            large.follow(camera);
            // A listener may even change structure.
            large.onOriginShift(shift -> transforms.create());
            loop.tick(20_000_000);
            assertThat(loop.schedule().ambiguities()).isEmpty();
        }
        assertThat(matrix(camera)[12]).isEqualTo(0.5f);
        assertThat(world.entityCount()).isEqualTo(2);
    }

    @Test
    void aComputedRootStaysWhereItIsWhenTheOriginMoves() {
        long hand = rootAt(100);
        long socket = childAt(Entity.NONE, 1);
        long billboard = childAt(Entity.NONE, 7);
        ComputedTransforms.of(world).set(socket, (m, on) -> on.get(0).mul(m, m), hand);
        ComputedTransforms.of(world).set(billboard, (m, on) -> m.set3x3(on.get(0)), hand);
        large.setOrigin(1024, 0, 0);
        pass.resolve(world);
        assertThat(matrix(socket)[12]).isEqualTo(101 - 1024);
        assertThat(matrix(billboard)[12]).isEqualTo(7 - 1024);
        assertThat(absolute(socket).x).isEqualTo(101);
    }

    @Test
    void aComputedRootWithNoAnchorIsExactBesideFarReferences() {
        long hand = rootAt(NEPTUNE + 100.25);
        long socket = childAt(Entity.NONE, 0.5f);
        long beam = childAt(Entity.NONE, 0);
        long billboard = childAt(Entity.NONE, (float) NEPTUNE);
        ComputedTransforms computed = ComputedTransforms.of(world);
        computed.set(socket, (m, on) -> on.get(0).mul(m, m), hand);
        computed.set(billboard, (m, on) -> m.set3x3(on.get(0)), hand);
        TransformFunction toward = (m, on) -> {
            float way = on.get(1).m30() - on.get(0).m30();
            m.setTranslation(on.get(0).m30() + way / Math.abs(way), 0, 0);
        };
        computed.set(beam, toward, hand, rootAt(NEPTUNE + 90));
        large.follow(socket);
        pass.resolve(world);
        double origin = large.origin(new Vector3d()).x;
        assertThat(origin + matrix(socket)[12]).isEqualTo(NEPTUNE + 100.75).isEqualTo(absolute(socket).x);
        assertThat(origin + matrix(beam)[12]).isEqualTo(NEPTUNE + 99.25).isEqualTo(absolute(beam).x);
        assertThat(origin + matrix(billboard)[12]).isEqualTo((float) NEPTUNE);
    }

    @Test
    void theOriginReachesAComputedCameraInOnePass() {
        long camera = rootAt(NEPTUNE);
        ComputedTransforms.of(world).set(camera, (m, on) -> on.get(0).mul(m, m), rootAt(NEPTUNE + 77_777.25));
        large.follow(camera);
        pass.resolve(world);
        assertThat(matrix(camera)[12]).isBetween(-1024f, 1024f);
        assertThat(absolute(camera).x).isEqualTo(NEPTUNE + 77_777.25);

        hierarchy.setParentKeepingWorld(childAt(camera, 1), Entity.NONE);
        assertThat(absolute(world.entityAt(3)).x).isEqualTo(NEPTUNE + 77_778.25);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, NEPTUNE, -1e7})
    void doublesAreAbsoluteWhereverTheOriginIs(double origin) {
        large.setOrigin(origin, 0, 0);
        long ship = rootAt(NEPTUNE);
        transforms.setScale(ship, 2, 2, 2);
        long turret = childAt(ship, 0.25f);
        assertThat(absolute(turret).x).isEqualTo(NEPTUNE + 0.5);
        assertThat(large.pointToWorld(turret, new Vector3f(1, 0, 0), new Vector3d()).x)
                .isEqualTo(NEPTUNE + 2.5);
        assertThat(large.pointToLocal(turret, new Vector3d(NEPTUNE + 2.5, 0, 0), new Vector3f()).x)
                .isEqualTo(1);
        large.setWorldPosition(turret, NEPTUNE - 3, 0, 0);
        assertThat(transforms.position(turret, new Vector3f()).x).isEqualTo(-1.5f);
        large.lookAt(turret, new Vector3d(NEPTUNE, 0, 0), new Vector3f(0, 1, 0));
        assertThat(transforms.directionToWorld(turret, new Vector3f(0, 0, -1), new Vector3f()).x)
                .isCloseTo(2, within(1e-5f));
    }

    @Test
    void aWorldPositionInFloatsIsKeptExactlyAtAFarOrigin() {
        large.setOrigin(NEPTUNE, 0, 0);
        long bullet = transforms.create();
        transforms.setWorldPosition(bullet, 0.3f, 1e-7f, -900.1f);
        assertThat(transforms.worldPosition(bullet, new Vector3f())).isEqualTo(new Vector3f(0.3f, 1e-7f, -900.1f));
        assertThat(absolute(bullet).x).isEqualTo(NEPTUNE + 0.3);
    }

    @Test
    void dockingAndLeavingFarFromTheOriginKeepTheWorldPose() {
        long station = rootAt(NEPTUNE);
        transforms.setRotation(station, new Quaternionf().rotationZ(1));
        long ship = rootAt(NEPTUNE + 40.125);
        assertThat(hierarchy.setParentKeepingWorld(ship, station)).isTrue();
        assertThat(absolute(ship).distance(NEPTUNE + 40.125, 0, 0)).isLessThan(1e-5);
        assertThat(hierarchy.setParentKeepingWorld(ship, Entity.NONE)).isTrue();
        assertThat(absolute(ship).distance(NEPTUNE + 40.125, 0, 0)).isLessThan(1e-5);
        assertThat(large.anchor(ship, new Vector3d()).x).isEqualTo(NEPTUNE + 40.125);
    }

    @Test
    void keepingTheWorldPoseUnderAParentTooFarForFloatsIsRefused() {
        long ship = rootAt(NEPTUNE + 40);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hierarchy.setParentKeepingWorld(ship, transforms.create()))
                .withMessageContaining("Leave it a root");
        assertThat(absolute(ship).x).isEqualTo(NEPTUNE + 40);
    }

    @Test
    void anAnchorWaitsWhileItsEntityIsAChild() {
        long ship = rootAt(NEPTUNE);
        hierarchy.setParent(ship, rootAt(5));
        pass.resolve(world);
        assertThat(matrix(ship)[12]).isEqualTo(5);
        assertThat(large.anchor(ship, new Vector3d()).x).isZero();
        hierarchy.setParent(ship, Entity.NONE);
        assertThat(absolute(ship).x).isEqualTo(NEPTUNE);
    }

    @Test
    void anAnchorGoesWithItsRowAndToCopiesAndToNoOtherEntity() {
        long first = rootAt(1e7);
        long plain = transforms.create();
        long ship = rootAt(NEPTUNE);
        world.destroy(first);
        world.add(ship, ComponentType.tag("Tag"));
        World other = new World();
        long copy = Hierarchy.of(other).instantiate(world, ship);
        assertThat(LargeWorld.of(other).anchor(copy, new Vector3d()).x).isEqualTo(NEPTUNE);
        assertThat(List.of(plain, transforms.create(), transforms.create()))
                .allMatch(entity -> absolute(entity).x == 0);
    }

    @Test
    void aRenderPoseIsRelativeToTheAnchor() {
        long camera = rootAt(NEPTUNE);
        world.add(camera, RenderTransform.POSE);
        world.write(camera, RenderTransform.POSE).setPosition(world.rowOf(camera), 0.125f, 0, 0);
        for (int behind = 0; behind < 2; behind++) {
            large.setOrigin(NEPTUNE - behind, 0, 0);
            pass.resolve(world);
            new RenderTransformSystem().resolve(world);
            assertThat(transforms.renderMatrix(camera, new Matrix4x3f()).m30()).isEqualTo(behind + 0.125f);
        }
    }

    @Test
    void commandsSetAnchorsAndTheOrigin() {
        CommandBuffer commands = world.newCommandBuffer();
        long ship = TransformCommands.create(commands);
        TransformCommands.setAnchor(commands, ship, NEPTUNE, 1, 2);
        long camera = TransformCommands.create(commands, ship);
        TransformCommands.setWorldPosition(commands, camera, new Vector3d(NEPTUNE + 3, 4, 5));
        TransformCommands.setOrigin(commands, NEPTUNE, 7, 8);
        TransformCommands.follow(commands, camera);
        commands.playback();
        assertThat(transforms.position(large.followed(), new Vector3f())).isEqualTo(new Vector3f(3, 3, 3));
        assertThat(large.origin(new Vector3d())).isEqualTo(new Vector3d(NEPTUNE, 7, 8));
        TransformCommands.follow(commands, Entity.NONE);
        commands.playback();
        assertThat(large.followed()).isEqualTo(Entity.NONE);
    }

    @Test
    void aListenerThatThrowsDoesNotKeepTheShiftFromTheOthers() {
        Vector3d heard = new Vector3d();
        large.onOriginShift(shift -> {
            throw new UnsupportedOperationException();
        });
        large.onOriginShift(heard::add);
        assertThatThrownBy(() -> large.setOrigin(1, 2, 3)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(heard).isEqualTo(large.origin(new Vector3d())).isEqualTo(new Vector3d(1, 2, 3));
    }

    @Test
    void badNumbersAndAnAnchorOnAChildAreRefusedAtTheCall() {
        long ship = rootAt(7);
        long child = transforms.create(ship);
        CommandBuffer commands = world.newCommandBuffer();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> large.setAnchor(child, 1, 0, 0))
                .withMessageContaining("Anchor its root");
        assertThatIllegalArgumentException().isThrownBy(() -> large.follow(ship, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> large.follow(world.create()));
        for (double bad : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, 1e39}) {
            List<Runnable> calls = List.of(
                    () -> large.setAnchor(ship, 0, bad, 0),
                    () -> large.setWorldPosition(ship, bad, 0, 0),
                    () -> large.setOrigin(0, 0, bad),
                    () -> large.pointToLocal(ship, new Vector3d(bad), new Vector3f()),
                    () -> large.lookAt(ship, new Vector3d(bad), new Vector3f(1)),
                    () -> TransformCommands.setAnchor(commands, ship, bad, 0, 0),
                    () -> TransformCommands.setWorldPosition(commands, ship, new Vector3d(bad)),
                    () -> TransformCommands.setOrigin(commands, bad, 0, 0));
            calls.forEach(call -> assertThatIllegalArgumentException().isThrownBy(call::run));
        }
        assertThat(transforms.worldPosition(child, new Vector3f())).isEqualTo(new Vector3f(7, 0, 0));
    }

    @Test
    void aSystemThatOnlyReadsCannotMoveAnAnchorOrTheOrigin() {
        long ship = transforms.create();
        SystemAccess access = SystemAccess.builder().read(LocalTransform.TYPE).build();
        EngineSystem reader = EngineSystem.of("Reader", Phase.UPDATE, access, (context, done) -> {
            assertThatThrownBy(() -> large.setAnchor(ship, 1, 0, 0)).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> large.setOrigin(1, 0, 0)).isInstanceOf(IllegalStateException.class);
            return done;
        });
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(0).add(reader).build()) {
            loop.tick(0);
        }
        assertThat(transforms.worldPosition(ship, new Vector3f()).x).isZero();
    }
}
