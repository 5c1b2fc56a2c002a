package dev.orrery.saves;

import static dev.orrery.saves.Handwritten.all;
import static dev.orrery.saves.Handwritten.bytes;
import static dev.orrery.saves.Handwritten.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.animation.Animators;
import dev.orrery.animation.Clip;
import dev.orrery.animation.ClipSet;
import dev.orrery.animation.Interpolation;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Names;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.util.Map;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

/** Fixes the bytes of version 1 for what the kept file does not hold, or cannot tell apart. */
class VersionOneBytesTest {
    private static final Object[] IDENTITY = all(0f, 0f, 0f, 0f, 0f, 0f, 1f, 1f, 1f, 1f);
    private static final Object[] LOCAL = all("orrery.LocalTransform", 1, "custom", bytes(IDENTITY, false));
    private static final Object[] ONE_ENTITY_WITH_TWO = all(all(1, 2, 0, 0, 1, 0), all(1, 0));
    private static final Object[] NO_LINKS = all(1, "orrery.Hierarchy", 1, bytes(0, 0));

    private final World world = new World();

    private void assertBytes(SaveFormat format, long entity, byte[] expected) throws IOException {
        assertThat(format.toBytes(world, new long[] {entity})).isEqualTo(expected);
        World other = new World();
        assertThat(format.toBytes(other, format.load(other, expected))).isEqualTo(expected);
    }

    @Test
    void numbersNullsAndPartitionsAreWrittenAsTheManualSays() throws IOException {
        var doubles = ComponentType.doubles("D", 1);
        var floats = ComponentType.floats("F", 2);
        var ints = ComponentType.ints("I", 1);
        var longs = ComponentType.longs("L", 1);
        var team = ComponentType.tag("Team").partitioned();
        long entity = world.create(doubles, floats, ints, longs, team, Names.TYPE);
        world.setDouble(entity, doubles, 0, 0.1);
        world.setFloat(entity, floats, 1, 2.5f);
        world.setInt(entity, ints, 0, -3);
        world.setLong(entity, longs, 0, 1L << 40);
        world.setPartition(entity, team, 7);
        SaveFormat format = SaveFormat.builder()
                .component("d", doubles)
                .component("f", floats)
                .component("i", ints)
                .component("l", longs)
                .component("team", team)
                .build();
        assertBytes(
                format,
                entity,
                file(
                        6,
                        all("d", 1, "double[1]", bytes(0.1)),
                        all("f", 1, "float[2]", bytes(0f, 2.5f)),
                        all("i", 1, "int[1]", bytes(-3)),
                        all("l", 1, "long[1]", bytes(1L << 40)),
                        all("orrery.Name", 1, "object", bytes(false)),
                        all("team", 1, "tag", bytes()),
                        all(1, 6, all(0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 7)),
                        all(1, 0),
                        0));
    }

    @Test
    void eachDepthRangeAndSortingHaveTheirNumbers() throws IOException {
        Map<Integer, DepthRange> ranges = Map.of(
                0, DepthRange.NEGATIVE_ONE_TO_ONE,
                1, DepthRange.ZERO_TO_ONE,
                2, DepthRange.ONE_TO_NEGATIVE_ONE,
                3, DepthRange.ONE_TO_ZERO);
        Object[] projection = all(1f, 0f, 0f, 0f, 0f, 1f, 0f, 0f, 0f, 0f, 1f, 0f, 0f, 0f, 0f, 1f);
        Cameras cameras = Cameras.of(world);
        for (var range : ranges.entrySet()) {
            long camera = cameras.create();
            cameras.setProjection(camera, new Matrix4f(), range.getValue());
            cameras.setBackToFront(camera, true);
            Object[] settings = all("orrery.Camera", 1, "custom", bytes(-1, 256 + range.getKey(), projection, false));
            assertBytes(Game.FORMAT, camera, file(2, settings, LOCAL, ONE_ENTITY_WITH_TWO, NO_LINKS));
        }
    }

    @Test
    void aDrawnRotationAndAFunctionOfEveryPassAreWrittenAsTheManualSays() throws IOException {
        long entity = Transforms.of(world).create();
        world.add(entity, RenderTransform.POSE);
        world.write(entity, RenderTransform.POSE).setRotation(world.rowOf(entity), 0, 1, 0, 0);
        ComputedTransforms.of(world).setEveryPass(entity, Game.FOLLOW);
        assertBytes(
                Game.FORMAT,
                entity,
                file(
                        all(2, LOCAL, "orrery.RenderPose", 1, "custom", bytes(false, true, 0f, 1f, 0f, 0f, false)),
                        ONE_ENTITY_WITH_TWO,
                        all(1, "orrery.Hierarchy", 1, bytes(0, 1, all(1, "follow", true, 0)))));
    }

    @Test
    void aClipThatHasYetToMoveAndItsFadeOutAreWrittenAsTheManualSays() throws IOException {
        ClipSet clips = ClipSet.of(Clip.builder("Rise")
                .position("Lift", Interpolation.LINEAR, new float[] {0, 2}, new float[] {0, 0, 0, 0, 1, 0})
                .build());
        long lift = Transforms.of(world).create();
        Animators animators = Animators.of(world);
        animators.add(lift, clips, target -> lift);
        animators.crossFadeOnce(lift, "Rise", 0);
        animators.fadeOut(lift, 0.5);
        byte[] animator = bytes(
                all(true, "clips", false, true),
                all(1, "Lift", 1, IDENTITY, false, false, false, 0),
                false,
                all(1, "", true, 1.0, 1.0, 0.0, 2),
                all(true, "Rise", false, false, true, 0.0, 1.0, 0.0, 0.0),
                all(false, false, false, false, 0.0, 1.0, 0.5, 0.0));
        assertBytes(
                SaveFormat.builder().asset("clips", clips).build(),
                lift,
                file(all(2, "orrery.Animator", 1, "custom", animator, LOCAL), ONE_ENTITY_WITH_TWO, NO_LINKS));
    }
}
