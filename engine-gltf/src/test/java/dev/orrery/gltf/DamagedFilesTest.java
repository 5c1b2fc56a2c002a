package dev.orrery.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DamagedFilesTest {
    @TempDir
    Path folder;

    private Path model() {
        return folder.resolve("model.gltf");
    }

    private void assertRefused(ThrowingCallable read, String cause) {
        assertThatExceptionOfType(GltfException.class)
                .isThrownBy(read)
                .withMessageStartingWith(model() + ": ")
                .withMessageContaining(cause)
                .withMessageNotContaining("\n");
    }

    private void assertRefused(byte[] content, String cause) {
        assertRefused(() -> GltfReader.read(Files.write(model(), content)), cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /asset/version='1.0' | this is glTF 1.0
            /asset/version='two' | asset.version is 'two'
            /asset/minVersion='2.1' | asset.minVersion is '2.1'
            /extensionsRequired=['KHR_materials_unlit','CESIUM_RTC','VENDOR_x'] | cannot be read: 'CESIUM_RTC', 'VENDOR_x'
            /extensionsRequired=['KHR_materials_of_tomorrow'] | 'KHR_materials_of_tomorrow'
            /extensionsRequired='VENDOR_x' | extensionsRequired is not a list of names
            /asset= | asset.version is missing
            /scenes= | has no scene
            /scene=1 | scene refers to scenes[1], but the last is 0
            /scenes/0/nodes=[0,0] | lists nodes[0] twice
            /scenes/0/nodes=[1] | it is a child of nodes[0]
            /nodes/1/children=[0] | cycle
            /nodes/2={'children':[2]} | nodes[2] is its own ancestor
            /nodes/2={'children':[1]} | nodes[1] has two parents, nodes[0] and nodes[2]
            /nodes/0/children=[1,1] | lists nodes[1] twice
            /nodes/0/children=[2] | nodes[0].children refers to nodes[2]
            /nodes/0/children=[-1] | nodes[0].children is invalid
            /nodes/0/children=[1.5] | nodes[0].children[0] is invalid: '1.5' is not a whole number
            /nodes/1=null | nodes[1] holds a value of the wrong type
            /nodes/1/mesh=0 | nodes[1].mesh refers to meshes[0], but there are none
            /nodes/1/skin=0 | nodes[1].skin refers to skins[0], but there are none
            /nodes/0/children=['1'] | nodes[0].children[0] holds a value of the wrong type
            /animations/0/channels/1={'sampler':0,'target':{'node':2,'path':'weights'}} | target.node refers to nodes[2]
            /animations/0/channels/1={'sampler':1,'target':{'node':1,'path':'weights'}} | sampler refers to samplers[1]
            /skins=[{'joints':[5]}] | skins[0].joints refers to nodes[5]
            /nodes/1/translation=[1,2] | nodes[1].translation is invalid: Number of translation elements is < 3
            /nodes/1/scale=[] | nodes[1].scale is invalid
            /nodes/1/scale=[1,null,1] | nodes[1].scale[1] holds a value of the wrong type
            /nodes/1/scale=[1,'2',1] | nodes[1].scale[1] holds a value of the wrong type
            /nodes/1/scale=[1,1e39,1] | nodes[1].scale holds Infinity
            /nodes/1/rotation=[0,0,0,0] | nodes[1].rotation is a zero quaternion
            /nodes/0/matrix=[1,0,0,0,0.1,1,0,0,0,0,1,0,0,0,0,1] | it has shear
            /nodes/0/matrix=[1,0,0,0,2,0,0,0,0,0,0,0,0,0,0,1] | it has shear
            /nodes/0/matrix=[1,0,0,7,0,1,0,0,0,0,1,0,0,0,0,1] | its last row is not 0, 0, 0, 1
            /nodes/1/matrix=[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1] | has both a matrix and
            /buffers/0/uri='gone.bin' | buffers[0] 'gone.bin' cannot be read: no such file
            /buffers/0/uri='two\\nlines.bin' | 'two lines.bin' cannot be read
            /buffers/0/uri='nul%00.bin' | is not a file name
            /buffers/0/uri='.' | is not a regular file
            /buffers/0/uri= | buffers[0] is missing
            /buffers/0/uri='data:;base64,!' | not valid base64
            /buffers/0/uri='data:' | without a comma
            /buffers/0/byteLength=137 | buffers[0] is cut short: it declares 137 bytes and has 136
            /buffers/0/byteLength=5000000000 | buffers[0].byteLength is invalid: 5000000000 is past the limit of 1073741824
            /bufferViews/0/byteOffset=4 | bufferViews[0] runs past the end of buffers[0]
            /bufferViews/0/byteStride=4 | bufferViews[0].byteStride is 4
            /accessors/3/count=7 | accessors[3] runs past the end of bufferViews[0]
            /accessors/1={'componentType':5126,'count':1000000000,'type':'VEC4'} | past the limit of 67108864 numbers
            /accessors/1/bufferView= | zero quaternion at key 0
            /accessors/1/type='VEC3' | needs a VEC4 accessor
            /accessors/0/byteOffset=4 | key times that go backwards
            /accessors/3/count=2 | has 2 output values, but 2 CUBICSPLINE keys need 6
            /accessors/2/sparse={'count':1,'indices':{'bufferView':0,'byteOffset':4,'componentType':5125},'values':{'bufferView':0}} | stay below 2
            /animations/0/channels/0/sampler=1 | channels[0].sampler refers to samplers[1]
            /animations/0/channels/0/target/node=2 | target.node refers to nodes[2]
            /animations/0/channels/0/target/path='position' | Invalid value for path: position
            /animations/0/channels/1={'sampler':0,'target':{'node':0,'path':'rotation'}} | two channels for nodes[0].rotation
            """)
    void aDefectIsNamedInOneLine(String edit, String cause) {
        assertRefused(() -> Models.readArm(folder, edit), cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /accessors/0/count=49 | accessors[0] runs past the end of bufferViews[0]
            /accessors/0/count=1000000000 | past the limit of 268435456 numbers
            /accessors/1={'componentType':5126,'count':100000000,'type':'VEC2'} | TEXCOORD_0 has 100000000 elements for 48 vertices
            /accessors/4={'componentType':5125,'count':900000000,'type':'SCALAR'} | past the limit of 268435456 numbers
            /accessors/4/componentType=5120 | indices needs unsigned integers
            /accessors/7/count=7 | targets[0].POSITION has 7 elements for 8 vertices
            /accessors/8/count=5 | has 5 matrices for 6 joints
            /accessors/8={'componentType':5126,'count':900000000,'type':'MAT4'} | past the limit of 268435456 numbers
            /meshes/1/primitives/0/indices=4 | indices holds 47, but there are 8 vertices
            /meshes/0/primitives/0/attributes/NORMAL=1 | NORMAL needs a VEC3 accessor
            /meshes/0/primitives/0/attributes/WEIGHTS_0= | WEIGHTS_0 is missing
            /meshes/0/primitives/0/mode=7 | mode is invalid
            /meshes/0/primitives/1={'attributes':{'POSITION':5}} | JOINTS_0 in only some of its primitives
            /meshes/1/primitives/0/targets/1={} | has 3 output values, but 3 LINEAR keys need 6
            /skins/0/joints=[0,1] | uses joint 5, but the last is 1
            /scenes/0/nodes=[7] | whose joints are missing from the scene
            /nodes/6/extensions={'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'SCALE':5}}} | lengths are [48, 8]
            /nodes/6/extensions={'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':'0'}}} | SCALE is not a whole number
            """)
    void aDefectOfAMeshOrSkinIsNamedInOneLine(String edit, String cause) {
        assertRefused(() -> Models.readRobot(folder, edit), cause);
    }

    @Test
    void tooManyInstancesAreRefusedBeforeAnyIsMade() {
        assertRefused(
                () -> Models.readRobot(
                        folder,
                        "/accessors/9={'componentType':5126,'count':5000000,'type':'VEC3'}",
                        "/nodes/6/extensions={'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':9}}}"),
                "past the limit of 4194304 instances");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'mode':'ATTRIBUTES','count':1000000000,'byteStride':256 | but its view has 24 bytes
            'mode':'ATTRIBUTES','count':4,'byteStride':6 | does not allow
            'mode':'TRIANGLES','count':2,'byteStride':12 | does not allow
            'mode':'ATTRIBUTES','filter':'QUATERNION','count':2,'byteStride':12 | does not allow
            'mode':'ZIP','count':2,'byteStride':12 | unknown mode 'ZIP'
            'mode':'ATTRIBUTES','count':2,'byteStride':12,'buffer':0,'byteLength':137 | runs past the end of buffers[0]
            'mode':'ATTRIBUTES','count':2,'byteStride':12,'buffer':1,'byteLength':1 | buffers[1], which is missing
            """)
    void meshoptsSizesAreCheckedBeforeTheDecoderIsCalled(String extension, String cause) {
        assertRefused(
                () -> Models.readArm(
                        folder,
                        "/buffers/1={'byteLength':24,'uri':'absent.fallback.bin'}",
                        "/bufferViews/1={'buffer':1,'byteLength':24,'extensions':{'EXT_meshopt_compression':{"
                                + extension + "}}}",
                        "/accessors/2/bufferView=1"),
                cause);
    }

    @Test
    void aStreamCannotReachOtherFiles() throws Exception {
        byte[] text = Models.arm("/buffers/0/uri='pom.xml'").getBytes(UTF_8);
        assertRefused(
                () -> GltfReader.read(new ByteArrayInputStream(text), model().toString()), "a stream cannot reach");
    }

    @Test
    void aBufferThatExistsIsStillRefusedUnlessItsPathIsRelative() throws Exception {
        Path buffer = Files.write(folder.resolve("keys.bin"), Models.armBuffer());
        String absolute = buffer.toUri().getRawPath();
        for (String uri : List.of(buffer.toUri().toString(), absolute, "/" + absolute, absolute.replace("/", "%2F"))) {
            assertRefused(
                    () -> Models.readArm(folder, "/buffers/0/uri='" + uri + "'"),
                    "only from data URIs and relative paths");
        }
    }

    @Test
    void aBufferIsNeverFetchedFromAServer() throws Exception {
        AtomicInteger requests = new AtomicInteger();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(Models.armBuffer());
            exchange.close();
        });
        server.start();
        try {
            int port = server.getAddress().getPort();
            URI address = new URI(null, null, loopback.getHostAddress(), port, "/keys.bin", null, null);
            for (String scheme : List.of("http:", " HTTP:", "jar:http:", "")) {
                assertRefused(
                        () -> Models.readArm(folder, "/buffers/0/uri='" + scheme + address + "'"),
                        "only from data URIs and relative paths");
            }
        } finally {
            server.stop(0);
        }
        assertThat(requests).hasValue(0);
    }

    @Test
    void aNanInTheJsonIsRefusedByItsPlace() throws Exception {
        String text = Models.arm("/nodes/1/translation=['@',0,0]").replace("\"@\"", "NaN");
        assertRefused(text.getBytes(UTF_8), "nodes[1].translation holds NaN");
    }

    @ParameterizedTest
    @CsvSource({"translation, 3", "rotation, 4", "scale, 3"})
    void aSplineThatWouldOverflowBetweenFiniteKeysIsRefused(String path, int width) {
        ByteBuffer data = Models.bytes(8 + 24 * width).putFloat(0).putFloat(100);
        for (int i = 0; i < 6 * width; i++) {
            data.putFloat(i / width == 2 ? 3e38f : 1);
        }
        String[] edits = Models.withData(
                data,
                "/accessors/4={'bufferView':1,'componentType':5126,'count':2,'type':'SCALAR'}",
                "/accessors/5={'bufferView':1,'byteOffset':8,'componentType':5126,'count':6,'type':'VEC" + width + "'}",
                "/animations/0/samplers/0={'input':4,'output':5,'interpolation':'CUBICSPLINE'}",
                "/animations/0/channels/0/target/path='" + path + "'");
        assertRefused(() -> Models.readArm(folder, edits), "tangents too large for 32-bit floats");
    }

    @Test
    void aKeyThatIsNotANumberIsRefused() {
        String[] edits = Models.withData(Models.bytes(8).putFloat(0).putFloat(Float.NaN), "/accessors/0/bufferView=1");
        assertRefused(() -> Models.readArm(folder, edits), "accessors[0] holds NaN");
    }

    @Test
    void whatIsNotGltfIsRefused() throws Exception {
        assertRefused(() -> GltfReader.read(model()), "no such file");
        assertRefused(new byte[0], "the file is empty");
        assertRefused("solid cube".getBytes(UTF_8), "neither GLB nor valid JSON");
        assertRefused((Models.arm() + "{}").getBytes(UTF_8), "neither GLB nor valid JSON");
        assertRefused("[1]".getBytes(UTF_8), "this is not glTF 2.0");
        assertRefused("{\"nodes\":{\"a\":{}}}".getBytes(UTF_8), "this is glTF 1.0");
        assertRefused("[".repeat(100_000).getBytes(UTF_8), "nested too deeply");
        Files.delete(model());
        assertRefused(() -> GltfReader.read(Files.createDirectory(model())), "this is a directory");
    }

    @Test
    void aFilePastTheLimitIsRefused() throws Exception {
        try (RandomAccessFile file = new RandomAccessFile(model().toFile(), "rw")) {
            file.setLength(GltfReader.MAX_BYTES + 5L);
        }
        assertRefused(() -> GltfReader.read(model()), "the file is 1073741829 bytes, past the limit");
    }

    @Test
    void aFileCutAtAnyPointIsCalledCutShort() throws Exception {
        for (byte[] whole : List.of(Models.arm().getBytes(UTF_8), Models.contents(Models.armGlb()))) {
            for (int length = 4; length < whole.length; length++) {
                assertRefused(Arrays.copyOf(whole, length), "cut short");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "4, 1, this is glTF 1.0",
        "8, -1, past the limit",
        "8, 16, chunk 0 needs",
        "12, -8, chunk 0 needs",
        "16, 0, does not begin with a JSON chunk"
    })
    void aDamagedGlbHeaderIsRefused(int offset, int value, String cause) throws Exception {
        assertRefused(Models.contents(Models.armGlb().putInt(offset, value)), cause);
    }

    @Test
    void anyValueInAnyPlaceGivesFinitePosesOrAClearRefusal() throws Exception {
        String[] base = {
            "/accessors/4={'bufferView':0,'componentType':5126,'count':2,'type':'VEC3','min':[0,0,0],'max':[1,1,1]}",
            "/accessors/5={'componentType':5121,'count':2,'type':'VEC4'}",
            "/accessors/6={'componentType':5121,'count':3,'type':'SCALAR'}",
            "/accessors/7={'componentType':5126,'count':1,'type':'MAT4'}",
            "/accessors/2/sparse={'count':1,'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':0}}",
            "/meshes=[{'weights':[1],'primitives':[{'attributes':{'POSITION':4,'COLOR_0':4,'JOINTS_0':5,'WEIGHTS_0':1},"
                    + "'indices':6,'mode':5,'material':0,'targets':[{'POSITION':4}]}]}]",
            "/materials=[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]",
            "/textures=[{'source':0}]",
            "/images=[{'bufferView':0}]",
            "/nodes/1={'mesh':0,'skin':0,'rotation':[0,0,0,1],"
                    + "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'ROTATION':1}}}}",
            "/skins=[{'joints':[1],'inverseBindMatrices':7}]",
            "/scene=0"
        };
        assertThat(Models.readArm(folder, base).clips().names()).hasSize(3);
        List<String> places = new ArrayList<>();
        collectPlaces(new ObjectMapper().readTree(Models.arm(base)), "", places);
        for (String place : places) {
            for (String value :
                    List.of("", "null", "-1", "0", "999999999", "1e300", "'x'", "true", "[]", "{}", "[null]")) {
                String[] edits = Arrays.copyOf(base, base.length + 1);
                edits[base.length] = place + "=" + value;
                try {
                    GltfModel scene = Models.readArm(folder, edits);
                    for (int animation = 0; animation < scene.clips().names().size(); animation++) {
                        assertThat(Models.world(scene, animation, 1).values())
                                .as(edits[base.length])
                                .allMatch(matrix -> Arrays.stream(matrix).allMatch(Double::isFinite));
                    }
                } catch (GltfException refusal) {
                    assertThat(refusal.getMessage())
                            .as(edits[base.length])
                            .doesNotContain("java.", "de.javagl", "jackson", "\n");
                }
            }
        }
    }

    private static void collectPlaces(JsonNode node, String path, List<String> places) {
        node.properties()
                .forEach(property -> collectPlaces(property.getValue(), path + "/" + property.getKey(), places));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            collectPlaces(node.get(i), path + "/" + i, places);
        }
        if (!path.isEmpty()) {
            places.add(path);
        }
    }
}
