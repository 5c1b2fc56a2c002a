package dev.orrery.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrdinaryFilesTest {
    @TempDir
    Path folder;

    private static void assertIsTheArm(GltfModel scene) {
        double[] hand = Models.world(scene, 0, 1).get(1);
        assertThat(Arrays.copyOfRange(hand, 12, 15))
                .containsExactly(new double[] {Math.sqrt(0.5), Math.sqrt(0.5), 0}, within(1e-6));
    }

    @Test
    void aByteOrderMarkCrlfAndAnUpperCaseExtensionChangeNothing() throws Exception {
        String text = "\uFEFF" + Files.readString(Models.ARM).replace("\n", "\r\n");
        assertIsTheArm(GltfReader.read(Files.writeString(folder.resolve("MY ARM.GLTF"), text)));
    }

    @Test
    void aGlbIsKnownByItsContentAndMayHaveUnknownChunks() throws Exception {
        assertIsTheArm(GltfReader.read(Files.write(folder.resolve("arm.gltf"), Models.contents(Models.armGlb()))));
    }

    @ParameterizedTest
    @CsvSource({
        "my keys.bin, my%20keys.bin",
        "my keys.bin, my keys.bin",
        "a+b c.bin, a+b%20c.bin",
        "100%.bin, 100%25.bin",
        "100%.bin, 100%.bin",
        "a%20b.bin, a%20b.bin",
        "ключи❤.bin, ключи❤.bin",
        "é.bin, %C3%A9.bin",
        "data/keys.bin, ./data/keys.bin",
        "data/keys.bin, data\\\\keys.bin",
        "../keys.bin, ../keys.bin",
        "keys.bin, absent/../keys.bin"
    })
    void aBufferIsFoundRelativeToTheModel(String name, String uri) throws Exception {
        Path home = folder.resolve("模型 folder");
        Files.createDirectories(home.resolve("data"));
        Files.write(home.resolve(name), Models.armBuffer());
        assertIsTheArm(Models.readArm(home, "/buffers/0/uri='" + uri + "'"));
    }

    @Test
    void aDataUriMayBePercentEncodedInsteadOfBase64() throws Exception {
        String escaped = HexFormat.of().withPrefix("%").formatHex(Models.armBuffer());
        assertIsTheArm(Models.readArm(folder, "/buffers/0/uri='data:application/octet-stream," + escaped + "'"));
    }

    @Test
    void aDataUriOfTensOfMegabytesIsRead() throws Exception {
        String data = Base64.getEncoder().encodeToString(Arrays.copyOf(Models.armBuffer(), 16_000_000));
        String text = Models.arm("/buffers/0/uri='data:;base64,@'").replace("@", data);
        assertIsTheArm(GltfReader.read(Files.write(folder.resolve("large.gltf"), text.getBytes(UTF_8))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/images=[{'uri':'missing.png'}]",
                "/materials=[{'alphaMode':'nonsense'}]",
                "/extensionsRequired=['KHR_draco_mesh_compression']",
                "/extensionsRequired=['KHR_materials_unlit','KHR_texture_basisu','KHR_mesh_quantization']",
                "/extensionsUsed=['VENDOR_physics']",
                "/asset/version='2.1'",
                "/nodes/1/children=[]",
                "/skins=[]",
                "/nodes/1/rotation=[0,0,0,1.0000001]",
                "/nodes/1/extras={'a':[null]}",
                "/nodes/1/extensions={'VENDOR_x':{'a':[null]}}",
                "/nodes/0/children=[1.0]",
                "/animations/0/samplers/0/interpolation=",
                "/animations/0/channels/1={'sampler':0,'target':{'node':1,'path':'weights'}}",
                "/animations/0/channels/1={'sampler':0,'target':{'path':'scale'}}",
                "/animations/0/channels/1={'sampler':0,'target':{'path':'pointer'}}",
                "/animations/0/channels/1={'sampler':0,'target':{'path':'VENDOR_colour'}}",
                "/animations/0/channels/0/target={'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'/nodes/0/rotation'}}}"
            })
    void harmlessVariationsGiveTheSameResult(String edit) throws Exception {
        assertIsTheArm(Models.readArm(folder, edit));
    }

    @Test
    void nodesComeParentFirstWithSiblingsInOrder() throws Exception {
        GltfModel scene = Models.readArm(
                folder,
                "/nodes=[{'name':'a'},{'name':'b'},{'children':[1,0]},{'name':'root'},{'name':'elsewhere'}]",
                "/scenes=[{'nodes':[4]},{'nodes':[3,2]}]",
                "/scene=1",
                "/skins=[{'joints':[0,2]}]");
        assertThat(scene.nodes())
                .extracting(GltfNode::index, GltfNode::name, GltfNode::parent)
                .containsExactly(tuple(3, "root", -1), tuple(2, "", -1), tuple(1, "b", 1), tuple(0, "a", 1));
    }

    @Test
    void aChainOfTwentyThousandNodesListedLeafFirstIsRead() throws Exception {
        String nodes = IntStream.range(0, 20_000)
                .mapToObj(i -> "{'translation':[1,0,0],'children':[" + (i == 0 ? "" : String.valueOf(i - 1)) + "]}")
                .collect(Collectors.joining(",", "/nodes=[", "]"));
        GltfModel scene = Models.readArm(folder, nodes, "/scenes/0/nodes=[19999]");
        assertThat(Models.world(scene, null, 0).get(0)[12]).isEqualTo(20_000);
    }

    @Test
    void boundsJoinThePrimitivesOfACompressedMeshAndUndoQuantisation() throws Exception {
        GltfModel scene = Models.readArm(
                folder,
                "/accessors/4={'componentType':5126,'count':900000000,'type':'VEC3','min':[0,0,-3],'max':[4,0.5,0]}",
                "/accessors/5={'componentType':5120,'normalized':true,'count':3,'type':'VEC3','min':[-128,0,0],'max':[0,127,0]}",
                "/meshes=[{'primitives':[{'attributes':{'POSITION':4},'extensions':{'KHR_draco_mesh_compression':{}}},{'attributes':{'POSITION':5}}]}]",
                "/nodes/1/mesh=0");
        GltfMesh mesh = scene.nodes().get(1).mesh();
        assertThat(mesh.primitives()).isEmpty();
        assertThat(mesh.boundsMin(new Vector3f())).isEqualTo(new Vector3f(-1, 0, -3));
        assertThat(mesh.boundsMax(new Vector3f())).isEqualTo(new Vector3f(4, 1, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"robot-ext.glb", "robot-khr.glb"})
    void withoutTheDecoderTheErrorForMeshoptNamesItsArtifact(String name) {
        assertThatThrownBy(() -> GltfReader.read(Models.ARM.resolveSibling(name)))
                .isInstanceOf(GltfException.class)
                .hasMessageContainingAll(name, "org.lwjgl:lwjgl-meshoptimizer");
    }

    @Test
    void theUncompressedCopyOfMeshoptsDataNeedsNoDecoder() throws Exception {
        assertIsTheArm(Models.readArm(folder, "/bufferViews/0/extensions={'EXT_meshopt_compression':{'buffer':0}}"));
    }

    @Test
    void aStreamIsReadAndLeftOpen() throws Exception {
        try (InputStream in = Files.newInputStream(Models.ARM)) {
            assertIsTheArm(GltfReader.read(in, "arm"));
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    @Test
    void aModelInAnArchiveFindsItsBufferThere() throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("assets.zip"), Map.of("create", "true"))) {
            Files.write(zip.getPath("/keys.bin"), Models.armBuffer());
            assertIsTheArm(Models.readArm(zip.getPath("/"), "/buffers/0/uri='keys.bin'"));
        }
    }

    @Test
    void aMatrixSurvivesDecompositionWithEveryMixOfMirroredAndZeroAxes() throws Exception {
        Random random = new Random(1);
        double[] scales = {2, -0.5, 0};
        for (int mix = 0; mix < 27 * 8; mix++) {
            // The first rounds turn by right angles, where axes have zero components.
            double[] turn = random.doubles(3, 0, 4)
                    .map(mix < 27 * 4 ? a -> Math.floor(a) * Math.PI / 2 : a -> a)
                    .toArray();
            double[] matrix = new Matrix4d()
                    .translate(1, -2, 3)
                    .rotateXYZ(turn[0], turn[1], turn[2])
                    .scale(scales[mix % 3], 3 * scales[mix / 3 % 3], 5 * scales[mix / 9 % 3])
                    .get(new double[16]);
            GltfModel scene = Models.readArm(folder, "/nodes/1={'matrix':" + Arrays.toString(matrix) + "}");
            assertThat(Models.world(scene, null, 0).get(1)).containsExactly(matrix, within(1e-5));
        }
    }
}
