package dev.orrery.motion;

import static dev.orrery.motion.Rig.aboutZ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a blend starts: for a new body, across a mirroring or a new parent, and where the caller says. */
class BlendStartTest {
    private final Rig rig = new Rig();
    private final World world = rig.world;
    private final Transforms transforms = rig.transforms;

    @AfterEach
    void close() {
        rig.close();
    }

    private void inStep(int number, Consumer<CommandBuffer> script) {
        rig.inStep = rig.inStep.andThen(context -> {
            if (context.time().stepCount() == number) {
                script.accept(context.commands());
            }
        });
    }

    private void assertDrawnInTheNextQuarters(long entity, double y, double... xs) {
        for (double x : xs) {
            rig.tick(0.25);
            rig.assertDrawnAt(entity, x, y, 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"created", "added", "copied", "drawn", "scaled", "linked"})
    void theStepThatFirstPlacesABodyIsNotBlendedAndTheNextIs(String how) {
        long made = how.equals("added") ? transforms.create() : world.create(Interpolated.TYPE);
        long body = how.equals("copied") ? rig.hierarchy.duplicate(made) : made;
        switch (how) {
            case "added" -> world.add(body, Smoothed.TYPE);
            case "drawn" -> rig.tick(0);
            case "scaled" -> transforms.setScale(body, 2, 2, 2);
            case "linked" -> rig.hierarchy.setParent(body, transforms.create());
            default -> {}
        }
        rig.inStep = context -> {
            transforms.setPosition(body, 996 + 4 * (float) context.time().stepCount(), 0, 0);
            transforms.setRotation(body, aboutZ(90));
        };

        rig.tick(1.25);
        rig.assertDrawnAt(body, 1000, 0, 0);
        assertThat(rig.drawnDegrees(body)).isCloseTo(90, within(1e-3));
        rig.tick(1);
        rig.assertDrawnAt(body, 1001, 0, 0);
    }

    @Test
    void aBodyThatOneStepCreatesAndTheNextPlacesDoesNotStreak() {
        List<Long> made = new ArrayList<>();
        world.onAdd(Interpolated.TYPE, made::add);
        inStep(1, commands -> commands.create(Interpolated.TYPE));
        inStep(2, commands -> transforms.setPosition(made.get(0), 1000, 0, 0));
        rig.tick(2.25);
        rig.assertDrawnAt(made.get(0), 1000, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBodyThatWasPlacedAtTheOriginBlendsFromThere(boolean drawnFirst) {
        long body = world.create(Interpolated.TYPE);
        if (drawnFirst) {
            rig.tick(0);
        }
        transforms.setPosition(body, 0, 0, 0);
        world.add(body, Smoothed.TYPE);
        rig.walk(body);
        rig.tick(1.25);
        rig.assertDrawnAt(body, 0.25, 0, 0);
    }

    @Test
    void aBodyThatHasStoodAtTheOriginThroughAStepBlendsFromThere() {
        long body = world.create(Interpolated.TYPE);
        inStep(2, commands -> transforms.setPosition(body, 1, 0, 0));
        rig.tick(2.25);
        rig.assertDrawnAt(body, 0.25, 0, 0);
    }

    @Test
    void aChangeOfAScalesSignIsNotBlendedAndTheRestIs() {
        long body = rig.body();
        inStep(1, commands -> {
            transforms.setScale(body, -1, 3, 1);
            transforms.setPosition(body, 2, 0, 0);
        });
        rig.tick(1.5);
        assertThat(rig.drawn(body).m00()).isEqualTo(-1);
        assertThat(rig.drawn(body).m11()).isEqualTo(2);
        rig.assertDrawnAt(body, 1, 0, 0);
    }

    /** A parent of speed zero is no body. */
    @ParameterizedTest
    @CsvSource({"0, 0, true", "0, 0, false", "5, 0, true", "0, -3, true", "5, -3, true", "5, -3, false"})
    void aBodyKeepsItsPaceWhenItIsHandedOverKeepingItsWorldPose(float oldSpeed, float newSpeed, boolean insideStep) {
        long body = rig.body();
        long giver = oldSpeed == 0 ? transforms.create() : rig.body();
        long carrier = newSpeed == 0 ? transforms.create() : rig.body();
        long hand = rig.childAt(carrier, 100, 7, 0);
        transforms.setRotation(hand, aboutZ(90));
        transforms.setScale(hand, -2, 2, 2);
        rig.hierarchy.setParent(body, giver);
        rig.inStep = context -> {
            float step = (float) context.time().stepCount();
            transforms.setPosition(giver, oldSpeed * step, 0, 0);
            transforms.setPosition(carrier, newSpeed * step, 0, 0);
            transforms.setWorldPosition(body, step, 0, 0);
        };
        if (insideStep) {
            inStep(3, commands -> TransformCommands.setParentKeepingWorld(commands, body, hand));
        }
        rig.tick(3);
        if (!insideStep) {
            rig.hierarchy.setParentKeepingWorld(body, hand);
        }

        assertDrawnInTheNextQuarters(body, 0, 2.25, 2.5, 2.75, 3, 3.25);
        assertThat(rig.hierarchy.parent(body)).isEqualTo(hand);
        assertThat(rig.drawn(body).m00()).isCloseTo(1, within(1e-4f));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBulletLeavesAMovingGunWhereThatIsDrawn(boolean insideStep) {
        long tank = rig.body();
        long gun = rig.childAt(tank, 0, 2, 0);
        List<Long> bullets = new ArrayList<>();
        world.onAdd(Interpolated.TYPE, bullets::add);
        Consumer<CommandBuffer> fire = commands -> {
            long bullet = commands.create(Interpolated.TYPE);
            Interpolated.blendFrom(commands, bullet, gun);
            TransformCommands.setPosition(commands, bullet, transforms.worldPosition(gun, new Vector3f()));
        };
        rig.walk(tank);
        if (insideStep) {
            inStep(3, fire);
            rig.tick(3);
        } else {
            rig.tick(3, context -> fire.accept(context.commands()));
        }

        assertDrawnInTheNextQuarters(bullets.get(0), 2, 2.25, 2.5, 2.75, 3, 3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunnerThatIsTeleportedKeepsItsPace(boolean byCommand) {
        long runner = rig.body();
        rig.inStep = context -> {
            long step = context.time().stepCount();
            transforms.setPosition(runner, (float) (step < 3 ? step : 500 + step), 0, 0);
        };
        inStep(3, commands -> {
            if (byCommand) {
                Interpolated.blendFrom(commands, runner, 502, 0, 0);
            } else {
                Interpolated.blendFrom(world, runner, 502, 0, 0);
            }
        });
        rig.tick(3);
        assertDrawnInTheNextQuarters(runner, 0, 502.25, 502.5, 502.75, 503, 503.25);
    }

    @Test
    void aReusedBulletWhoseGunIsGoneByPlaybackDoesNotStreak() {
        long gun = rig.body();
        long bullet = rig.body();
        inStep(2, commands -> {
            commands.destroy(gun);
            TransformCommands.setPosition(commands, bullet, 500, 0, 0);
            Interpolated.blendFrom(commands, bullet, gun);
        });
        rig.tick(2);
        assertDrawnInTheNextQuarters(bullet, 0, 500, 500);
    }

    @Test
    void anOriginGoesAlongToANewParentOnlyIfTheWorldPoseDoes() {
        long carried = rig.body();
        long relinked = rig.body();
        long parent = rig.childAt(Entity.NONE, 100, 0, 0);
        inStep(1, commands -> {
            for (long body : new long[] {carried, relinked}) {
                transforms.setPosition(body, 8, 0, 0);
                Interpolated.blendFrom(world, body, 4, 0, 0);
            }
            TransformCommands.setParentKeepingWorld(commands, carried, parent);
            TransformCommands.setParent(commands, relinked, parent);
        });
        rig.tick(1.5);
        rig.assertDrawnAt(carried, 6, 0, 0);
        rig.assertDrawnAt(relinked, 108, 0, 0);
    }

    @Test
    void aBadOriginIsRefused() {
        long body = rig.body();
        assertThatIllegalArgumentException().isThrownBy(() -> Interpolated.blendFrom(world, body, Float.NaN, 0, 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Interpolated.blendFrom(world.newCommandBuffer(), body, 0, Float.NaN, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Interpolated.blendFrom(world, body, world.create()));
        assertThatIllegalArgumentException().isThrownBy(() -> Interpolated.blendFrom(world, transforms.create(), body));
    }
}
