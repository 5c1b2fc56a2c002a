package dev.orrery.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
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

    private static ByteBuffer floats(float... values) {
        ByteBuffer data = Models.bytes(4 * values.length);
        for (float value : values) {
            data.putFloat(value);
        }
        return data;
    }

    private static String accessor(int index, int count, String type) {
        return "/accessors/%d={'bufferView':1,'componentType':5126,'count':%d,'type':'%s'}"
                .formatted(index, count, type);
    }

    private static float[] sample(GltfScene scene, int animation, float time, int from, int to) throws GltfException {
        float[] pose = new float[GltfNode.POSE_FLOATS];
        scene.animation(animation).sample(0, time, pose, 0);
        return Arrays.copyOfRange(pose, from, to);
    }

    private static float[] rotation(GltfScene scene, float time) throws GltfException {
        return sample(scene, SWING, time, GltfNode.ROTATION, GltfNode.SCALE);
    }

    private static float[] scale(GltfScene scene, float time) throws GltfException {
        return sample(scene, GROW, time, GltfNode.SCALE, GltfNode.POSE_FLOATS);
    }

    private static void assertTurnAboutZ(float[] rotation, double degrees) {
        double half = Math.toRadians(degrees) / 2;
        assertThat(rotation)
                .containsExactly(new float[] {0, 0, (float) Math.sin(half), (float) Math.cos(half)}, within(1e-6f));
    }

    @Test
    void aSampleIsAWholePoseAtTheOffsetAndTouchesNothingElse() throws Exception {
        GltfAnimation reach = Models.readArm(folder, "/nodes/1/scale=[4,5,6]").animation(2);
        float[] dest = new float[12];
        Arrays.fill(dest, 9);
        reach.sample(1, 0.5f, dest, 1);
        assertThat(dest).containsExactly(9, 1.3125f, 1.125f, 0, 0, 0, 0, 1, 4, 5, 6, 9);
        assertThat(reach.name()).isEqualTo("reach");
        assertThat(reach.duration()).isEqualTo(2);
        assertThat(reach.animatedNodes()).containsExactly(1);
    }

    @ParameterizedTest
    @CsvSource({"-Infinity, 1", "-1, 1", "0, 1", "0.5, 1.5", "2, 3", "7, 3", "Infinity, 3", "NaN, 1"})
    void aLinearChannelBlendsBetweenItsKeysAndHoldsOutsideThem(float time, float expected) throws Exception {
        assertThat(scale(Models.readArm(folder, "/animations/1/samplers/0/interpolation='LINEAR'"), time))
                .containsOnly(expected);
    }

    @Test
    void twoKeysAtOneTimeAreAJump() throws Exception {
        GltfScene scene = Models.readArm(folder, Models.withData(floats(1, 1), accessor(0, 2, "SCALAR")));
        assertTurnAboutZ(rotation(scene, 0.99f), 0);
        assertTurnAboutZ(rotation(scene, 1), 90);
    }

    @Test
    void slerpTakesTheShorterArcAtAnEvenPace() throws Exception {
        GltfScene scene =
                Models.readArm(folder, Models.withData(floats(0, 0, 0, 1, 0, 0, -1, -1), accessor(1, 2, "VEC4")));
        assertTurnAboutZ(rotation(scene, 0.5f), 22.5);
    }

    @Test
    void aRotationSplineThroughZeroStillGivesARotation() throws Exception {
        float[] keys = new float[24];
        keys[7] = 1;
        keys[19] = -1;
        GltfScene scene = Models.readArm(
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
        GltfScene scene = Models.readArm(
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
        GltfScene scene = Models.readArm(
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
        GltfScene scene = Models.readArm(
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
        GltfScene scene = Models.readArm(
                folder,
                Models.withData(floats(1, 2, 3, 0, 4, 5, 6), accessor(2, 2, "VEC3"), "/bufferViews/1/byteStride=16"));
        assertThat(scale(scene, 2)).containsExactly(4, 5, 6);
    }

    @Test
    void samplingAllocatesNothing() throws Exception {
        GltfAnimation[] animations = Models.readArm(folder).animations().toArray(GltfAnimation[]::new);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        float[] pose = new float[GltfNode.POSE_FLOATS];
        int samples = 60_000;
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < samples; i++) {
            animations[i % 3].sample(i % 2, 2f * i / samples, pose, 0);
        }
        // One object in any one kind of sample would take 160,000 bytes. Linking the code takes a few thousand.
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(samples);
    }
}
