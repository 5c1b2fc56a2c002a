package dev.orrery.gltf;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.orrery.animation.AnimationSystem;
import dev.orrery.animation.Animators;
import dev.orrery.ecs.World;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes variations of the arm and the robot, and poses models. */
final class Models {
    static final Path EXAMPLES = Path.of(System.getProperty("orrery.root", ".."), "examples");
    static final Path ARM = EXAMPLES.resolve("src/test/resources/gltf/arm.gltf");
    static final Path ROBOT = EXAMPLES.resolve("models/robot.gltf");

    private static final ObjectMapper JSON = new ObjectMapper();

    private Models() {}

    /** Returns the arm's JSON after edits of the form {@code /pointer=value}. Single quotes stand for double ones. */
    static String arm(String... edits) throws IOException {
        return edited(ARM, edits);
    }

    static String edited(Path file, String... edits) throws IOException {
        JsonNode root = JSON.readTree(file.toFile());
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

    static GltfModel readArm(Path folder, String... edits) throws IOException {
        return GltfReader.read(Files.writeString(folder.resolve("model.gltf"), arm(edits)));
    }

    static GltfModel readRobot(Path folder, String... edits) throws IOException {
        return GltfReader.read(Files.writeString(folder.resolve("model.gltf"), edited(ROBOT, edits)));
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

    static ByteBuffer floats(float... values) {
        ByteBuffer data = bytes(4 * values.length);
        for (float value : values) {
            data.putFloat(value);
        }
        return data;
    }

    /** Returns edits that add the data to the robot as the view 'DATA', followed by the given edits. */
    static String[] robotWith(ByteBuffer written, String... edits) throws IOException {
        String view =
                String.valueOf(JSON.readTree(ROBOT.toFile()).path("bufferViews").size());
        String[] all = withData(written, edits);
        all[1] = all[1].replace("/bufferViews/1", "/bufferViews/" + view);
        return Arrays.stream(all).map(edit -> edit.replace("'DATA'", view)).toArray(String[]::new);
    }

    /** Returns the entities of a new copy by node index, at rest or at a time of an animation. */
    static Map<Integer, Long> pose(World world, GltfModel model, Integer animation, float time) {
        Map<Integer, Long> entities = new HashMap<>();
        long root = model.instantiate(world, (node, entity) -> entities.put(node.index(), entity));
        if (animation != null) {
            Animators.of(world).playOnce(root, model.clips().names().get(animation));
            Animators.of(world).seek(root, time);
            new AnimationSystem().advance(world, 0);
        }
        new TransformSystem().resolve(world);
        return entities;
    }

    static Map<Integer, double[]> world(GltfModel model, Integer animation, float time) {
        World world = new World();
        Map<Integer, double[]> matrices = new HashMap<>();
        pose(world, model, animation, time).forEach((index, entity) -> {
            float[] matrix = Transforms.of(world).worldMatrix4x4(entity, new float[16], 0);
            matrices.put(
                    index, IntStream.range(0, 16).mapToDouble(i -> matrix[i]).toArray());
        });
        return matrices;
    }
}
