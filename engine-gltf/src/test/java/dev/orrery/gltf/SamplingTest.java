package dev.orrery.gltf;

import static dev.orrery.gltf.Models.floats;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.World;
import dev.orrery.transform.Transforms;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest {
    private static final int SWING = 0;
    private static final int GROW = 1;

    @TempDir
    Path folder;

    private static String accessor(int index, int count, String type) {
        return "/accessors/%d={'bufferView':1,'componentType':5126,'count':%d,'type':'%s'}"
                .formatted(index, count, type);
    }

    private static float[] sample(GltfModel scene, int animation, float time, int from, int to) {
        World world = new World();
        float[] pose = Transforms.of(world)
                .pose(Models.pose(world, scene, animation, time).get(0), new float[10], 0);
        return Arrays.copyOfRange(pose, from, to);
    }

    private static float[] rotation(GltfModel scene, float time) {
        return sample(scene, SWING, time, 3, 7);
    }

    private static float[] scale(GltfModel scene, float time) {
        return sample(scene, GROW, time, 7, 10);
    }

    private static void assertTurnAboutZ(float[] rotation, double degrees) {
        double half = Math.toRadians(degrees) / 2;
        assertThat(rotation)
                .containsExactly(new float[] {0, 0, (float) Math.sin(half), (float) Math.cos(half)}, within(1e-6f));
    }

    @Test
    void aClipHasItsNameAndLengthAndLeavesTheRestOfAPoseAtRest() throws Exception {
        GltfModel arm = Models.readArm(folder, "/nodes/1/scale=[4,5,6]");
        World world = new World();
        assertThat(Transforms.of(world).pose(Models.pose(world, arm, 2, 0.5f).get(1), new float[10], 0))
                .containsExactly(1.3125f, 1.125f, 0, 0, 0, 0, 1, 4, 5, 6);
        assertThat(arm.clips().names()).containsExactly("swing", "grow", "reach");
        assertThat(arm.clips().clip("reach").duration()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"-1, 1", "0, 1", "0.5, 1.5", "2, 3", "7, 3"})
    void aLinearChannelBlendsBetweenItsKeysAndHoldsOutsideThem(float time, float expected) throws Exception {
        assertThat(scale(Models.readArm(folder, "/animations/1/samplers/0/interpolation='LINEAR'"), time))
                .containsOnly(expected);
    }

    @Test
    void twoKeysAtOneTimeAreAJump() throws Exception {
        GltfModel scene = Models.readArm(folder, Models.withData(floats(1, 1), accessor(0, 2, "SCALAR")));
        assertTurnAboutZ(rotation(scene, 0.99f), 0);
        assertTurnAboutZ(rotation(scene, 1), 90);
    }

    @Test
    void slerpTakesTheShorterArcAtAnEvenPace() throws Exception {
        GltfModel scene =
                Models.readArm(folder, Models.withData(floats(0, 0, 0, 1, 0, 0, -1, -1), accessor(1, 2, "VEC4")));
        assertTurnAboutZ(rotation(scene, 0.5f), 22.5);
    }

    @Test
    void aRotationSplineThroughZeroStillGivesARotation() throws Exception {
        float[] keys = new float[24];
        keys[7] = 1;
        keys[19] = -1;
        GltfModel scene = Models.readArm(
                folder,
                Models.withData(
                        floats(keys), accessor(1, 6, "VEC4"), "/animations/0/samplers/0/interpolation='CUBICSPLINE'"));
        assertTurnAboutZ(rotation(scene, 1), 0);
    }

    @ParameterizedTest
    @CsvSource({
        "5120, 1, -128, -1",
        "5120, 1, 127, 1",
        "5121, 1, 204, 0.8",
        "5122, 2, -32768, -1",
        "5122, 2, 32767, 1",
        "5123, 2, 52428, 0.8"
    })
    void normalisedIntegersAreDecoded(int type, int size, int stored, float expected) throws Exception {
        ByteBuffer data = Models.bytes(12);
        for (int i = 0; i < 6 * size; i++) {
            data.put((byte) (stored >> (8 * (i % size))));
        }
        GltfModel scene = Models.readArm(
                folder,
                Models.withData(
                        data,
                        accessor(2, 2, "VEC3"),
                        "/accessors/2/componentType=" + type,
                        "/accessors/2/normalized=true"));
        assertThat(scale(scene, 0)).containsOnly(expected);
    }

    @Test
    void rotationsStoredAsShortsAreInterpolated() throws Exception {
        ByteBuffer data = Models.bytes(16);
        for (short part : new short[] {0, 0, 0, 32767, 0, 0, -23170, 23170}) {
            data.putShort(part);
        }
        GltfModel scene = Models.readArm(
                folder,
                Models.withData(
                        data,
                        accessor(1, 2, "VEC4"),
                        "/accessors/1/componentType=5122",
                        "/accessors/1/normalized=true"));
        assertTurnAboutZ(rotation(scene, 1), -45);
    }

    @ParameterizedTest
    @CsvSource({"/accessors/2/bufferView=0, 1", "/accessors/2/bufferView=, 0"})
    void sparseValuesReplaceStoredOnesOrZeros(String base, float first) throws Exception {
        GltfModel scene = Models.readArm(
                folder,
                Models.withData(
                        Models.bytes(16).putInt(1).putFloat(7).putFloat(8).putFloat(9),
                        base,
                        "/accessors/2/sparse={'count':1,'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':1,'byteOffset':4}}"));
        assertThat(scale(scene, 0)).containsOnly(first);
        assertThat(scale(scene, 2)).containsExactly(7, 8, 9);
    }

    @Test
    void aStrideSkipsTheBytesBetweenKeys() throws Exception {
        GltfModel scene = Models.readArm(
                folder,
                Models.withData(floats(1, 2, 3, 0, 4, 5, 6), accessor(2, 2, "VEC3"), "/bufferViews/1/byteStride=16"));
        assertThat(scale(scene, 2)).containsExactly(4, 5, 6);
    }
}
