package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.World;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a list carries beside its matrices, and the ranges that changed. */
class CarryingTest {
    private static final ComponentType<FloatColumn> TINT = ComponentType.floats("Tint", 2);
    private static final int X = 9;

    private final Studio studio = new Studio();
    private final World world = studio.world;
    private final DrawList list = studio.list();
    private final InstanceValueSystem tints = InstanceValueSystem.ofFloats(TINT, 1, 1);
    private final PreviousMatrixSystem previous = new PreviousMatrixSystem();

    private void draw() {
        studio.draw();
        tints.resolve(world);
        previous.resolve(world);
    }

    private float travelled(long entity) {
        int x = Studio.entities(list).indexOf(entity) * DrawList.INSTANCE_FLOATS + X;
        return list.matrices().get(x) - list.previousMatrices().get(x);
    }

    private List<Integer> bounds(ChangedRanges ranges) {
        list.changes(ranges);
        return IntStream.range(0, ranges.count())
                .flatMap(i -> IntStream.of(ranges.start(i), ranges.start(i) + ranges.size(i)))
                .boxed()
                .toList();
    }

    @Test
    void rangesHoldWhatWasWrittenSinceEachReaderLastAsked() {
        long[] boxes = studio.boxes(20, 0, 0, -10);
        ChangedRanges everyFrame = new ChangedRanges(0);
        ChangedRanges seldom = new ChangedRanges(2);
        draw();
        assertThat(bounds(everyFrame)).isEqualTo(bounds(seldom)).containsExactly(0, 20);
        assertThat(everyFrame.isWhole()).isTrue();

        studio.transforms.setPosition(boxes[4], 1, 0, -10);
        studio.transforms.setPosition(boxes[3], 1, 0, -10);
        draw();
        assertThat(bounds(everyFrame)).containsExactly(3, 5);
        for (int box : new int[] {7, 11}) {
            world.add(boxes[box], TINT);
        }
        draw();
        assertThat(bounds(everyFrame)).as("the movers come to rest").containsExactly(3, 5, 7, 8, 11, 12);
        assertThat(tints.writtenCount()).isEqualTo(2);
        assertThat(previous.writtenCount()).isEqualTo(2);

        long version = list.version();
        draw();
        assertThat(list.version()).isEqualTo(version);
        assertThat(bounds(everyFrame)).isEmpty();
        assertThat(bounds(seldom)).containsExactly(3, 8, 11, 12);
        assertThat(seldom.isWhole()).isFalse();
        assertThat(studio.cameras
                        .drawList(studio.cameras.create())
                        .changes(seldom)
                        .isWhole())
                .isTrue();
    }

    @Test
    void aReaderThatFellFarBehindGetsTheWholeList() {
        long[] boxes = studio.boxes(3, 0, 0, -10);
        ChangedRanges ranges = new ChangedRanges(0);
        studio.draw();
        list.changes(ranges);
        for (int frame = 0; frame < 600; frame++) {
            studio.transforms.setPosition(boxes[frame == 0 ? 0 : 2], frame % 2 + 1, 0, -10);
            studio.draw();
        }
        assertThat(bounds(ranges)).containsExactly(0, 3);
    }

    @Test
    void oneThatComesIntoViewHasItsMotionUnlessItOrWhatItFollowsIsTeleported() {
        long leader = studio.transforms.create();
        studio.transforms.setPosition(leader, -50, 0, -10);
        long child = studio.childBox(leader);
        long follower = studio.box(0, 0, 0, 0);
        ComputedTransforms.of(world).set(follower, (matrix, references) -> matrix.set(references.get(0)), leader);
        draw();
        assertThat(list.previousMatrices().remaining()).isZero();
        studio.transforms.setPosition(leader, 0, 0, -10);
        draw();
        assertThat(List.of(travelled(child), travelled(follower))).containsOnly(50f);

        studio.transforms.setPosition(leader, 5, 0, -10);
        CommandBuffer commands = world.newCommandBuffer();
        RenderCommands.teleport(commands, leader);
        commands.playback();
        draw();
        assertThat(List.of(travelled(child), travelled(follower))).containsOnly(0f);
    }

    @Test
    void aBodyMovesByItsBlendAlsoThroughARollbackAndNotThroughATeleport() {
        long body = studio.box(0, 0, 0, -50);
        world.add(body, Interpolated.TYPE);
        long weapon = studio.childBox(body);
        studio.builder.add(previous).workers(0);
        studio.builder.add(Studio.system(
                Phase.FIXED_UPDATE,
                SystemAccess.builder().write(LocalTransform.TYPE),
                context -> studio.move(body, 2, 0, 0)));
        try (EngineLoop loop = studio.builder.build()) {
            WorldSnapshot snapshot = new WorldSnapshot();
            for (int tick = 0; tick < 6; tick++) {
                if (tick == 4) {
                    world.snapshot(snapshot);
                }
                loop.tick(Studio.TICK);
            }
            assertThat(travelled(weapon)).isEqualTo(1);
            world.restore(snapshot);
            loop.replay(1);
            loop.tick(Studio.TICK);
            assertThat(travelled(weapon)).isEqualTo(1);

            studio.transforms.setPosition(body, -20, 0, -50);
            Interpolated.teleport(world, body);
            loop.tick(Studio.TICK);
            assertThat(List.of(travelled(body), travelled(weapon))).containsOnly(0f);
            loop.tick(Studio.TICK);
            assertThat(travelled(weapon)).isEqualTo(1);
        }
    }

    @Test
    void whatStandsStillHasNoMotionWhenTheOriginComesFromFarAway() {
        LargeWorld large = LargeWorld.of(world);
        long box = studio.box(0, 3, 0, -10);
        large.setAnchor(box, 4.5e12, 0, 0);
        large.setAnchor(studio.camera, 4.5e12, 0, 0);
        draw();
        large.setOrigin(4.5e12, 0, 0);
        draw();
        assertThat(travelled(box)).isZero();
    }

    @Test
    void thePreviousViewFollowsTheOriginAndTeleportsAndComesToRest() {
        studio.box(0, 0, 0, -10);
        draw();
        LargeWorld.of(world).setOrigin(100, 0, 0);
        studio.transforms.setPosition(studio.camera, 2, 0, 0);
        draw();
        // At a right angle, the X of clip space is that of view space.
        assertThat(list.viewProjection(new float[16], 0)[12]).isCloseTo(98, within(1e-3f));
        assertThat(list.previousViewProjection(new float[16], 0)[12]).isCloseTo(100, within(1e-3f));
        for (int frame = 0; frame < 2; frame++) {
            draw();
            assertThat(list.previousViewProjection(new float[16], 0)).isEqualTo(list.viewProjection(new float[16], 0));
            studio.transforms.setPosition(studio.camera, 5, 0, 0);
            studio.renderables.teleport(studio.camera);
        }
    }

    @Test
    void nothingMovesFromAMatrixThatOverflowed() {
        long parent = studio.box(0, 0, 0, -10);
        long child = studio.childBox(parent);
        studio.transforms.setScale(parent, 1e20f, 1, 1);
        studio.transforms.setScale(child, 1e20f, 1, 1);
        draw();
        studio.transforms.setScale(parent, 1, 1, 1);
        draw();
        int at = Studio.entities(list).indexOf(child) * DrawList.INSTANCE_FLOATS;
        assertThat(list.previousMatrices().get(at)).isEqualTo(1e20f);
    }

    @Test
    void valuesThatAreMissingOrOutOfOrderAreRefusedWithAdviceThatWorks() {
        studio.box(1, 0, 0, -10);
        draw();
        world.add(studio.box(0, 0, 0, -10), TINT);
        studio.draw();
        assertThatIllegalStateException()
                .isThrownBy(() -> list.floats(TINT))
                .withMessageContaining("InstanceValueSystem");
        assertThatIllegalStateException()
                .isThrownBy(list::previousMatrices)
                .withMessageContaining("PreviousMatrixSystem");
        InstanceValueSystem.ofFloats(TINT, 1, 1).resolve(world);
        new PreviousMatrixSystem().resolve(world);
        assertThat(list.floats(TINT)).isEqualTo(FloatBuffer.wrap(new float[] {0, 0, 1, 1}));
        assertThat(list.previousMatrices()).isEqualTo(list.matrices());
    }

    @Test
    void badDefaultsAndGapsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> InstanceValueSystem.ofFloats(TINT));
        assertThatIllegalArgumentException().isThrownBy(() -> InstanceValueSystem.ofFloats(TINT, new float[65]));
        assertThatIllegalArgumentException().isThrownBy(() -> new ChangedRanges(-1));
        world.add(studio.box(0, 0, 0, -10), TINT);
        studio.draw();
        assertThatThrownBy(() -> InstanceValueSystem.ofFloats(TINT, 1, 1, 1).resolve(world))
                .hasMessageContaining("Tint has no field 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tints.resolve(world))
                .withMessageContaining("other defaults");
    }
}
