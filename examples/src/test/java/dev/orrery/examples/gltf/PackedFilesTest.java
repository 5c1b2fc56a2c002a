package dev.orrery.examples.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.orrery.examples.scene.PosedModel;
import dev.orrery.gltf.GltfException;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfNode;
import dev.orrery.gltf.GltfPrimitive;
import dev.orrery.gltf.GltfReader;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are the robot after {@code gltfpack -cc -kn}, and the second with {@code -ce khr}. */
class PackedFilesTest {
    private record Corner(Vector3f place, Vector2f onTexture) {
        boolean isNear(Corner other) {
            return place.distance(other.place) < 0.005 && onTexture.distance(other.onTexture) < 0.005;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"robot-ext.glb", "robot-khr.glb"})
    void aPackedCharacterMovesItsVerticesAsTheOriginalDoes(String name) {
        GltfModel original = GltfReader.read(Models.ROBOT);
        GltfModel packed = GltfReader.read(ExpectedSample.FIXTURES.resolve(name));
        assertThat(packed.clips().names()).containsExactly("Idle", "Walk", "Wave");
        for (String clip : original.clips().names()) {
            List<Corner> expected = corners(original, clip);
            List<Corner> actual = corners(packed, clip);
            assertThat(actual).hasSize(252).allMatch(corner -> expected.stream().anyMatch(corner::isNear));
            assertThat(expected).allMatch(corner -> actual.stream().anyMatch(corner::isNear));
        }
    }

    @Test
    void damagedCompressedDataIsRefused() throws Exception {
        byte[] glb = Files.readAllBytes(ExpectedSample.FIXTURES.resolve("robot-ext.glb"));
        int binary = 28 + ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        Arrays.fill(glb, binary, glb.length, (byte) 0xa0);
        assertThatExceptionOfType(GltfException.class)
                .isThrownBy(() -> GltfReader.read(new ByteArrayInputStream(glb), "robot"))
                .withMessageContaining("meshopt holds damaged data");
    }

    /** Each of the robot's vertices follows one joint. */
    private static List<Corner> corners(GltfModel model, String clip) {
        PosedModel posed = new PosedModel(model);
        posed.hold(clip, 0.4);
        List<Corner> corners = new ArrayList<>();
        for (int i = 0; i < model.nodes().size(); i++) {
            GltfNode node = model.nodes().get(i);
            if (node.mesh() == null) {
                continue;
            }
            GltfPrimitive part = node.mesh().primitives().get(0);
            List<Matrix4x3f> matrices =
                    node.skin() == null ? List.of(posed.worldMatrices().get(i)) : posed.jointMatrices(node.skin());
            for (int index = 0; index < part.indices().limit(); index++) {
                int vertex = part.indices().get(index);
                Matrix4x3f matrix =
                        matrices.get(node.skin() == null ? 0 : part.joints().get(4 * vertex));
                corners.add(new Corner(
                        matrix.transformPosition(new Vector3f(3 * vertex, part.positions())),
                        part.texCoords() == null ? new Vector2f() : new Vector2f(2 * vertex, part.texCoords())));
            }
        }
        return corners;
    }
}
