package dev.orrery.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.gltf.GltfPrimitive.Topology;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshesTest {
    @TempDir
    Path folder;

    private GltfMesh mesh(String name, String... edits) throws Exception {
        return Models.readRobot(folder, edits).meshes().stream()
                .filter(mesh -> mesh.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private GltfPrimitive body(String... edits) throws Exception {
        return mesh("Body", edits).primitives().get(0);
    }

    private GltfPrimitive visor(String... edits) throws Exception {
        return mesh("Visor", edits).primitives().get(0);
    }

    private static float[] first(int count, FloatBuffer buffer) {
        float[] values = new float[count];
        buffer.get(values);
        return values;
    }

    private static String text(int count, IntBuffer buffer) {
        return IntStream.range(0, count).mapToObj(i -> "" + buffer.get(i)).collect(Collectors.joining());
    }

    @Test
    void aPrimitiveHasWhatARendererNeedsInBuffersThatItCanUpload() throws Exception {
        GltfPrimitive body = body();
        assertThat(body.vertexCount()).isEqualTo(48);
        assertThat(first(6, body.positions())).containsExactly(-0.25f, 0.75f, -0.125f, 0.25f, 0.75f, -0.125f);
        assertThat(body.positions().remaining()).as("a new view").isEqualTo(144);
        assertThat(body.positions().isDirect()).isTrue();
        assertThat(body.positions().isReadOnly()).isTrue();
        assertThat(body.positions().order()).isEqualTo(ByteOrder.nativeOrder());
        assertThat(text(6, body.indices())).isEqualTo("046062");
        assertThat(body.joints().get(4 * 47)).isEqualTo(5);
        assertThat(body.normals()).isNull();
        assertThat(body.material().baseColorTexture().image().getInt(0)).isEqualTo(0x89504E47);
        assertThat(body.material().baseColorTexture().magFilter()).isEqualTo(9728);
        assertThat(visor().material().baseColor()).isEqualTo(new Vector4f(0, 0.75f, 0.75f, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "0, POINTS, 01234",
        "1, LINES, 0123",
        "2, LINES, 0112233440",
        "3, LINES, 01122334",
        "4, TRIANGLES, 012",
        "5, TRIANGLES, 012132234",
        "6, TRIANGLES, 120230340"
    })
    void everyModeBecomesAPlainList(int mode, Topology topology, String indices) throws Exception {
        GltfPrimitive part = visor(
                "/animations=",
                "/accessors/5/count=5",
                "/meshes/1/primitives=[{'attributes':{'POSITION':5},'mode':" + mode + "}]");
        assertThat(part.topology()).isEqualTo(topology);
        assertThat(text(part.indices().limit(), part.indices())).isEqualTo(indices);
    }

    @Test
    void boundsComeFromTheVerticesAndHoldTheMorphTargets() throws Exception {
        GltfMesh visor = mesh("Visor", "/accessors/5/max=[9,9,9]", "/accessors/7/bufferView=5");
        assertThat(visor.boundsMin(new Vector3f())).isEqualTo(new Vector3f(-0.3125f, 0.1875f, 0.125f));
        assertThat(visor.boundsMax(new Vector3f())).isEqualTo(new Vector3f(0.3125f, 0.5625f, 0.4375f));
    }

    @Test
    void textureCoordinatesAreThoseOfTheBaseColourAfterItsTransform() throws Exception {
        GltfPrimitive body = body(
                "/meshes/0/primitives/0/attributes={'POSITION':0,'TEXCOORD_1':1}",
                "/materials/0/pbrMetallicRoughness/baseColorTexture={'index':0,'texCoord':1,'extensions':"
                        + "{'KHR_texture_transform':{'offset':[10,20],'rotation':1.5707964,'scale':[4,8]}}}");
        assertThat(first(2, body.texCoords())).containsExactly(new float[] {12, 19}, within(1e-5f));
    }

    @Test
    void coloursWithoutAlphaAreOpaque() throws Exception {
        assertThat(first(4, visor("/meshes/1/primitives/0/attributes/COLOR_0=5").colors()))
                .containsExactly(-0.15625f, 0.1875f, 0.125f, 1);
    }

    @Test
    void ofEightJointsTheFourStrongestAreKeptAndTheirWeightsSumToOne() throws Exception {
        ByteBuffer data = Models.bytes(8 * 48);
        for (int vertex = 0; vertex < 48; vertex++) {
            data.put(4 * vertex, new byte[] {1, 2, 3, 4}).put(4 * (48 + vertex), new byte[] {85, 17, 51, 119});
        }
        GltfPrimitive body = body(Models.robotWith(
                data.position(data.capacity()),
                "/animations=",
                "/accessors/9={'bufferView':'DATA','componentType':5121,'count':48,'type':'VEC4'}",
                "/accessors/10={'bufferView':'DATA','byteOffset':192,'componentType':5121,'normalized':true,'count':48,'type':'VEC4'}",
                "/meshes/0/primitives/0/attributes/JOINTS_1=9",
                "/meshes/0/primitives/0/attributes/WEIGHTS_1=10"));
        assertThat(text(4, body.joints())).isEqualTo("0143");
        assertThat(first(4, body.weights()))
                .containsExactly(new float[] {0.5f, 85 / 510f, 119 / 510f, 0.1f}, within(1e-6f));
    }

    @Test
    void anImageBesideTheModelIsRead() throws Exception {
        Files.write(folder.resolve("my paint.png"), new byte[] {1, 2, 3});
        GltfMaterial material = body(
                        "/images/0/uri='my%20paint.png'",
                        "/textures/0={'extensions':{'EXT_texture_webp':{'source':0}}}")
                .material();
        assertThat(material.baseColorTexture().image()).isEqualTo(ByteBuffer.wrap(new byte[] {1, 2, 3}));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/images/0/uri='gone.png'",
                "/images/0={'bufferView':99}",
                "/images/0/uri='data:;base64,!'",
                "/images=",
                "/textures=7",
                "/materials="
            })
    void aMissingTextureLeavesThePlainColour(String edit) throws Exception {
        GltfMaterial material = body(edit).material();
        assertThat(material.baseColorTexture()).isNull();
        assertThat(material.baseColor()).isEqualTo(new Vector4f(1));
    }
}
