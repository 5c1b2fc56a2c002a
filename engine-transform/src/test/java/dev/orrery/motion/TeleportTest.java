package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.World;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a body starts, jumps and ends, none of which may streak. */
class TeleportTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() {
        rig.close();
    }

    /** Runs one step and a half, with a script inside the step or after it. */
    private void tickWith(boolean insideStep, Consumer<SystemContext> script) {
        if (insideStep) {
            rig.inStep = rig.inStep.andThen(script);
            rig.tick(1.5);
        } else {
            rig.tick(1.5, script);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1.5})
    void aBodyThatIsCreatedAndThenPlacedIsDrawnThere(double steps) {
        long body = rig.body();
        rig.transforms.setPosition(body, 5, 0, 0);
        rig.tick(steps);

        rig.assertDrawnAt(body, 5, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodySpawnedByCommandIsDrawnWhereItWasPutAndBlendsFromThere(boolean insideStep) {
        List<Long> spawned = new ArrayList<>();
        rig.world.onAdd(Interpolated.TYPE, spawned::add);
        tickWith(insideStep, context -> {
            long body = context.commands().create(Interpolated.TYPE);
            TransformCommands.setPosition(context.commands(), body, 5, 0, 0);
        });
        long body = spawned.get(0);
        rig.assertDrawnAt(body, 5, 0, 0);

        rig.inStep = context -> rig.transforms.setPosition(body, 7, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(body, 6, 0, 0);
    }

    @Test
    void aBodyInTheRowOfAMovingOneThatWasDestroyedInheritsNothing() {
        long old = rig.body();
        rig.walk(old);
        rig.tick(1.25);
        rig.world.destroy(old);
        long body = rig.body();
        rig.transforms.setPosition(body, 1, 0, 0);
        rig.tick(0.25);

        rig.assertDrawnAt(body, 1, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEntityThatBecomesABodyDoesNotStreak(boolean insideStep) {
        long entity = rig.transforms.create();
        long child = rig.childAt(entity, 0, 1, 0);
        rig.walk(entity);
        tickWith(insideStep, context -> context.commands().add(entity, Interpolated.TYPE));
        rig.assertDrawnAt(child, 1, 1, 0);

        rig.tick(1);
        rig.assertDrawnAt(child, 1.5, 1, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyReparentedKeepingItsWorldPoseGoesOnBlending(boolean insideStep) {
        long body = rig.body();
        long parent = rig.transforms.create();
        rig.transforms.setPosition(parent, 100, 0, 0);
        rig.walk(body);
        tickWith(insideStep, context -> TransformCommands.setParentKeepingWorld(context.commands(), body, parent));

        rig.assertDrawnAt(body, 0.5, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyReparentedKeepingItsLocalPoseLeavesItsOldBlendBehind(boolean insideStep) {
        long body = rig.body();
        long parent = rig.transforms.create();
        rig.transforms.setPosition(parent, 100, 0, 0);
        rig.walk(body);
        tickWith(insideStep, context -> TransformCommands.setParent(context.commands(), body, parent));

        rig.assertDrawnAt(body, 101, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTeleportInAStepIsNotBlendedAndTheNextStepIs(boolean beforeTheWrite) {
        long body = rig.body();
        rig.inStep = context -> {
            if (beforeTheWrite) {
                Interpolated.teleport(rig.world, body);
            }
            rig.transforms.setPosition(body, 50, 0, 0);
            if (!beforeTheWrite) {
                Interpolated.teleport(context.commands(), body);
            }
        };
        rig.tick(1.5);
        rig.assertDrawnAt(body, 50, 0, 0);

        rig.inStep = context -> rig.transforms.setPosition(body, 52, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(body, 51, 0, 0);
    }

    @Test
    void aTeleportOutsideTheStepEndsTheBlendOfTheWholePose() {
        long body = rig.body();
        rig.walk(body);
        rig.tick(1.25);
        rig.tick(0, context -> Interpolated.teleport(rig.world, body));

        rig.assertDrawnAt(body, 1, 0, 0);
    }

    @Test
    void teleportingAnEntityThatIsNoBodyIsRefused() {
        long plain = rig.transforms.create();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Interpolated.teleport(rig.world, plain))
                .withMessageContaining("no Interpolated");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCopyOfAMovingBodyStartsWhereItIsPutAndIsABodyToo(boolean insideStep) {
        long original = rig.body();
        rig.childAt(original, 0, 1, 0);
        List<Long> copies = new ArrayList<>();
        rig.world.onAdd(Interpolated.TYPE, copies::add);
        rig.walk(original);
        tickWith(insideStep, context -> {
            long copy = TransformCommands.instantiate(context.commands(), rig.world, original);
            TransformCommands.setPosition(context.commands(), copy, 20, 0, 0);
        });
        long copy = copies.get(0);
        rig.assertDrawnAt(original, 0.5, 0, 0);
        rig.assertDrawnAt(rig.hierarchy.firstChild(copy), 20, 1, 0);

        rig.inStep = context -> rig.transforms.setPosition(copy, 22, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(rig.hierarchy.firstChild(copy), 21, 1, 0);
    }

    @Test
    void aBodyCopiedFromAnotherWorldInTheMiddleOfItsBlendIsDrawnAtItsPose() {
        try (Rig other = new Rig()) {
            long original = other.body();
            other.walk(original);
            other.tick(1.5);
            rig.tick(1.5);
            long copy = rig.hierarchy.instantiate(other.world, original);
            rig.tick(0.25);

            rig.assertDrawnAt(copy, 1, 0, 0);
        }
    }

    @Test
    void anEntityThatStopsBeingABodyLosesItsRenderPose() {
        long body = rig.body();
        long child = rig.childAt(body, 0, 1, 0);
        rig.walk(body);
        rig.tick(1.5);
        rig.tick(1, context -> context.commands().remove(body, Interpolated.TYPE));

        assertThat(rig.world.has(body, RenderTransform.POSE)).isFalse();
        rig.assertDrawnAt(child, 2, 1, 0);
    }

    @Test
    void aBodyThatIsRemovedAndAddedAgainKeepsItsRenderPose() {
        long body = rig.body();
        rig.walk(body);
        rig.tick(1.5);
        rig.world.remove(body, Interpolated.TYPE);
        rig.world.add(body, Interpolated.TYPE);
        rig.tick(1);

        rig.assertDrawnAt(body, 1.5, 0, 0);
    }

    @Test
    void aRenderPoseLeftBeforeAnySystemSawTheWorldIsRemovedToo() {
        World world = new World();
        long entity = Transforms.of(world).create();
        world.add(entity, Interpolated.TYPE);
        world.remove(entity, Interpolated.TYPE);
        new TransformSystem().resolve(world);
        new PhysicsInterpolationSystem().resolve(world, 0.5f);

        assertThat(world.has(entity, RenderTransform.POSE)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTeleportJustBeforeTheStepThatMovesTheBodyCoversThatStepAlone(boolean isNew) {
        long body = rig.body();
        if (!isNew) {
            rig.tick(1);
        }
        Interpolated.teleport(rig.world, body);
        rig.inStep = context -> rig.transforms.setPosition(body, 500, 0, 0);
        rig.tick(1.25);
        rig.assertDrawnAt(body, 500, 0, 0);

        rig.inStep = context -> rig.transforms.setPosition(body, 504, 0, 0);
        rig.tick(1);
        rig.assertDrawnAt(body, 501, 0, 0);
    }

    @Test
    void aTeleportThatItsStepDoesNotUseIsGoneByTheNext() {
        long body = rig.body();
        rig.tick(1);
        Interpolated.teleport(rig.world, body);
        rig.inStep = context -> {
            if (context.time().stepCount() == 3) {
                rig.transforms.setPosition(body, 4, 0, 0);
            }
        };
        rig.tick(2.25);

        rig.assertDrawnAt(body, 1, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"placed", "drawn", "reparented"})
    void aJumpThatIsCompleteBeforeTheStepLetsThatStepBlend(String how) {
        long body = rig.body();
        rig.transforms.setPosition(body, how.equals("placed") ? 0 : 100, 0, 0);
        rig.tick(1);
        if (how.equals("reparented")) {
            rig.hierarchy.setParent(body, rig.transforms.create());
        } else {
            Interpolated.teleport(rig.world, body);
            rig.transforms.setPosition(body, 100, 0, 0);
        }
        if (how.equals("drawn")) {
            rig.tick(0);
        }
        rig.inStep = context -> rig.transforms.setPosition(body, 104, 0, 0);
        rig.tick(1.25);

        rig.assertDrawnAt(body, 101, 0, 0);
    }

    @Test
    void aCopyOfAFormerBodyFromAWorldWithoutMotionIsAnOrdinaryEntity() {
        rig.tick(1);
        World prefabs = new World();
        long prefab = prefabs.create(Interpolated.TYPE);
        prefabs.remove(prefab, Interpolated.TYPE);
        long copy = rig.hierarchy.instantiate(prefabs, prefab);
        rig.walk(copy);
        rig.tick(1.5);

        assertThat(rig.world.has(copy, RenderTransform.POSE)).isFalse();
        rig.assertDrawnAt(copy, 2, 0, 0);
    }
}
