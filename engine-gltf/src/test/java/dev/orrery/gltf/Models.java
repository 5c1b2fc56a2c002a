package dev.orrery.gltf;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/** Makes variations of the arm fixture, and composes a scene with nothing but JOML. */
public final class Models {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Models() {}

    /** Returns the arm's JSON after edits of the form {@code /pointer=value}. Single quotes stand for double ones. */
    static String arm(String... edits) throws IOException {
        JsonNode root =
                JSON.readTree(ExpectedSample.FIXTURES.resolve("arm.gltf").toFile());
        for (String edit : edits) {
            String[] sides = edit.split("=", 2);
            JsonPointer pointer = JsonPointer.compile(sides[0]);
            JsonNode value = JSON.readTree(sides[1].replace('\'', '"'));
            JsonNode holder = root.at(pointer.head());
            if (holder instanceof ArrayNode array) {
                array.remove(pointer.last().getMatchingIndex());
                array.insert(pointer.last().getMatchingIndex(), value);
            } else if (value.isMissingNode()) {
                ((ObjectNode) holder).remove(pointer.last().getMatchingProperty());
            } else {
                ((ObjectNode) holder).set(pointer.last().getMatchingProperty(), value);
            }
        }
        return root.toString();
    }

    static GltfScene readArm(Path folder, String... edits) throws IOException, GltfException {
        return GltfReader.read(Files.writeString(folder.resolve("model.gltf"), arm(edits)));
    }

    /** Writes a file whose scene is node 0 of these. Single quotes stand for double ones. */
    public static Path tree(Path file, String nodes) throws IOException {
        String text = "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[" + nodes + "]}";
        return Files.writeString(file, text.replace('\'', '"'));
    }

    /** Writes a chain of nodes, in which all but the last are one along X from their parents. */
    public static Path chain(Path folder, int length) throws IOException {
        return tree(
                folder.resolve("chain.gltf"),
                IntStream.range(1, length)
                        .mapToObj(child -> "{'translation':[1,0,0],'children':[" + child + "]},")
                        .collect(Collectors.joining("", "", "{}")));
    }

    static byte[] armBuffer() throws IOException {
        String uri = JSON.readTree(arm()).at("/buffers/0/uri").asText();
        return Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1));
    }

    /** Returns the arm as a GLB, with a last chunk of a kind that no reader knows. */
    static ByteBuffer armGlb() throws IOException {
        String text = arm("/buffers/0/uri=");
        byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.UTF_8);
        byte[] binary = armBuffer();
        ByteBuffer glb = bytes(12 + 8 + json.length + 8 + binary.length + 8);
        glb.putInt(0x46546C67).putInt(2).putInt(glb.capacity());
        glb.putInt(json.length).putInt(0x4E4F534A).put(json);
        glb.putInt(binary.length).putInt(0x004E4942).put(binary);
        return glb.putInt(0).putInt(0x12345678);
    }

    static ByteBuffer bytes(int count) {
        return ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns what was put into a buffer. */
    static byte[] contents(ByteBuffer written) {
        byte[] bytes = new byte[written.position()];
        written.get(0, bytes);
        return bytes;
    }

    /** Returns edits that add the data as the arm's second buffer and second view, followed by the given edits. */
    static String[] withData(ByteBuffer written, String... edits) {
        String[] all = new String[edits.length + 2];
        all[0] = "/buffers/1={'byteLength':%d,'uri':'data:application/octet-stream;base64,%s'}"
                .formatted(written.position(), Base64.getEncoder().encodeToString(contents(written)));
        all[1] = "/bufferViews/1={'buffer':1,'byteLength':" + written.position() + "}";
        System.arraycopy(edits, 0, all, 2, edits.length);
        return all;
    }

    static Map<Integer, double[]> world(GltfScene scene, Integer animation, float time) throws GltfException {
        Map<Integer, double[]> world = new HashMap<>();
        Matrix4d[] matrices = new Matrix4d[scene.nodes().size()];
        float[] p = new float[GltfNode.POSE_FLOATS];
        for (int i = 0; i < matrices.length; i++) {
            GltfNode node = scene.nodes().get(i);
            if (animation == null) {
                node.restPose(p, 0);
            } else {
                scene.animation(animation).sample(i, time, p, 0);
            }
            matrices[i] =
                    new Matrix4d().translationRotateScale(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9]);
            if (node.parent() != GltfNode.NONE) {
                matrices[i].mulLocal(matrices[node.parent()]);
            }
            world.put(node.index(), matrices[i].get(new double[16]));
        }
        return world;
    }
}
