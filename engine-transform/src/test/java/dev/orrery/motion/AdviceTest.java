package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.RenderTransformSystem;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.WorldTransform;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Doing what an error of transforms or motion says, with the public API alone, makes the refused call work. */
class AdviceTest {
    private static final List<ComponentType<?>> PUBLIC_TYPES = List.of(
            LocalTransform.TYPE,
            WorldTransform.TYPE,
            RenderTransform.POSE,
            RenderTransform.TYPE,
            Interpolated.TYPE,
            Smoothed.TYPE,
            Names.TYPE);

    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final Hierarchy hierarchy = Hierarchy.of(world);
    private final LargeWorld large = LargeWorld.of(world);
    private final long ship = world.create(Smoothed.TYPE, Names.TYPE);
    private final long turret = transforms.create(ship);
    private final long shell = world.create(Interpolated.TYPE);
    private final Vector3f point = new Vector3f(1, 0, 0);

    private static ComponentType<?> typeIn(String message, String before) {
        return PUBLIC_TYPES.stream()
                .filter(type -> message.contains(before + type + " "))
                .findFirst()
                .orElseThrow(() -> new AssertionError("It names no type that a program has: " + message));
    }

    private Throwable failureOf(SystemAccess access, Consumer<SystemContext> update) {
        EngineSystem system = EngineSystem.of("Script", Phase.UPDATE, access, (context, done) -> {
            update.accept(context);
            return done;
        });
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(0).add(system).build()) {
            return catchThrowable(() -> loop.tick(0));
        }
    }

    /** Starts with no declaration, and adds what each error asks for. The call runs the given access's system, if any. */
    private void declareAsTold(SystemAccess ofSystemRun, Runnable call) {
        SystemAccess.Builder access = SystemAccess.builder();
        Set<String> told = new HashSet<>();
        for (Throwable failure; (failure = failureOf(access.build(), context -> call.run())) != null; ) {
            String message = failure.getCause().getMessage();
            assertThat(told.add(message)).as("is new: %s", message).isTrue();
            if (message.contains("include()")) {
                access.include(ofSystemRun);
            } else if (message.contains("to write()")) {
                access.write(typeIn(message, " wrote "));
            } else {
                assertThat(message).contains("to read()");
                access.read(typeIn(message, " read "));
            }
        }
        assertThat(told).isNotEmpty();
    }

    @Test
    void aSystemThatDeclaresWhatItIsToldMayUsePoses() {
        float[] pose = {1, 2, 3, 0, 0, 0, 1};
        Names.of(world).set(turret, "Turret");
        List<Runnable> calls = List.of(
                () -> transforms.setPosition(ship, point),
                () -> transforms.worldMatrix(turret, new Matrix4x3f()),
                () -> transforms.renderMatrix(turret, new Matrix4x3f()),
                () -> transforms.freshWorldMatrix(turret, new Matrix4x3f()),
                () -> transforms.setWorldPosition(turret, point),
                () -> transforms.lookAt(turret, new Vector3f(0, 0, 5), point),
                () -> world.write(ship, RenderTransform.POSE),
                () -> large.setAnchor(ship, 1, 2, 3),
                () -> large.worldPosition(turret, new Vector3d()),
                () -> Names.of(world).set(ship, "Ship"),
                () -> Names.of(world).find(ship, "Turret"),
                () -> Interpolated.teleport(world, ship),
                () -> Interpolated.blendFrom(world, shell, turret),
                () -> Smoothed.configure(world, ship, 1, 1),
                () -> Smoothed.correct(world, ship, point, new Quaternionf()),
                () -> Smoothed.correct(world, ship, new Vector3d(1), new Quaternionf()),
                () -> new PoseWriteBack(world).write(new long[] {turret}, pose, 1));
        calls.forEach(call -> declareAsTold(SystemAccess.NONE, call));
    }

    @Test
    void aSystemThatDeclaresWhatItIsToldMayRunAnyStage() {
        TransformSystem pass = new TransformSystem();
        RenderTransformSystem renderPass = new RenderTransformSystem();
        PoseSnapshotSystem snapshot = PoseSnapshotSystem.afterStep();
        PredictionSmoothingSystem smoothing = new PredictionSmoothingSystem();
        PhysicsInterpolationSystem interpolation = new PhysicsInterpolationSystem();
        declareAsTold(pass.access(), () -> pass.resolve(world));
        declareAsTold(renderPass.access(), () -> renderPass.resolve(world));
        declareAsTold(snapshot.access(), () -> snapshot.record(world));
        declareAsTold(smoothing.access(), () -> smoothing.advance(world, 1));
        declareAsTold(interpolation.access(), () -> interpolation.resolve(world, 0.5f));
    }

    @Test
    void aChangeOfStructureWorksAsACommandAndInAnExclusiveSystem() {
        List<Runnable> calls = List.of(
                () -> transforms.create(ship),
                () -> hierarchy.setParent(shell, turret),
                () -> hierarchy.setParentKeepingWorld(shell, ship),
                () -> hierarchy.duplicate(ship),
                () -> ComputedTransforms.of(world).set(shell, (matrix, references) -> {}, turret),
                () -> ComputedTransforms.of(world).clear(shell),
                () -> Disabling.of(world).setEnabled(turret, false),
                () -> large.setOrigin(1, 2, 3),
                () -> large.follow(ship),
                world::trim,
                world::digest);
        for (Runnable call : calls) {
            assertThat(failureOf(SystemAccess.NONE, context -> call.run()))
                    .hasMessageContainingAll("context.commands()", "EXCLUSIVE");
            assertThat(failureOf(
                            SystemAccess.NONE, context -> context.commands().record((unused, in) -> call.run())))
                    .isNull();
            assertThat(failureOf(SystemAccess.EXCLUSIVE, context -> call.run())).isNull();
        }
    }

    @Test
    void removingWhatIsSaidToRequireATransformFreesIt() {
        ComputedTransforms.of(world).set(shell, (matrix, references) -> {}, turret);
        world.add(turret, RenderTransform.POSE);
        Disabling.of(world).setEnabled(ship, false);
        world.flush();
        for (long entity : new long[] {shell, turret, ship}) {
            removeAsTold(entity, LocalTransform.TYPE);
            assertThat(world.has(entity, LocalTransform.TYPE)).isFalse();
        }
    }

    private void removeAsTold(long entity, ComponentType<?> type) {
        for (Throwable refusal; (refusal = catchThrowable(() -> world.remove(entity, type))) != null; ) {
            ComponentType<?> needer = typeIn(refusal.getMessage(), "because ");
            assertThat(world.has(entity, needer)).isTrue();
            removeAsTold(entity, needer);
        }
    }

    private static void follow(Runnable call, String advice, Runnable remedy) {
        assertThatThrownBy(call::run).hasMessageContaining(advice);
        remedy.run();
        call.run();
    }

    @Test
    void eachRefusedEditWorksOnceItsAdviceIsFollowed() {
        Runnable flatten = () -> transforms.setScale(ship, 0, 1, 1);
        Runnable inflate = () -> transforms.setScale(ship, 1, 1, 1);
        flatten.run();
        follow(() -> transforms.pointToLocal(turret, point, new Vector3f()), "a scale that is not zero", inflate);
        flatten.run();
        follow(
                () -> new PoseWriteBack(world).write(new long[] {turret}, new float[] {1, 2, 3, 0, 0, 0, 1}, 1),
                "a scale that is not zero",
                inflate);
        follow(
                () -> hierarchy.setParent(ship, turret),
                "Unlink that first",
                () -> hierarchy.setParent(turret, Entity.NONE));

        assertThatThrownBy(() -> large.setAnchor(ship, 1e9, 0, 0)).hasMessageContaining("Anchor its root, or call");
        large.setAnchor(hierarchy.root(ship), 1e9, 0, 0);
        large.setWorldPosition(ship, 1e9 + 1, 0, 0);
        assertThat(large.worldPosition(ship, new Vector3d()).x).isEqualTo(1e9 + 1);

        assertThatThrownBy(() -> hierarchy.setParentKeepingWorld(shell, ship))
                .hasMessageContaining("accept that with setParent and LargeWorld.setWorldPosition");
        hierarchy.setParent(shell, ship);
        large.setWorldPosition(shell, 0, 0, 0);
        assertThat(large.worldPosition(shell, new Vector3d()).x).isBetween(-64.0, 64.0);
    }
}
