package dev.orrery.gltf;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.javagl.jgltf.impl.v2.GlTF;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns JSON into JglTF's objects, whose setters enforce the glTF schema. */
final class JsonBinder {
    /*
     * JglTF's own readers log a value that breaks the schema and go on without it, which would turn a short vector into
     * an identity. So binding is strict here, and the tree is first rid of what bears on neither poses nor vertices, and of the
     * harmless liberties that exporters take.
     */

    private static final List<String> ARRAYS =
            List.of("scenes", "nodes", "meshes", "skins", "animations", "accessors", "bufferViews", "buffers");
    private static final List<String> MAY_BE_EMPTY =
            List.of("nodes", "children", "primitives", "joints", "channels", "samplers", "weights");
    private static final Pattern NODE_POINTER =
            Pattern.compile("/nodes/(\\d{1,9})/(translation|rotation|scale|weights)");

    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // So that a NaN is refused by its place, and only where it matters.
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(GltfReader.MAX_BYTES)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .addModule(new SimpleModule().addDeserializer(Integer.class, new WholeNumber()))
            .build();

    private JsonBinder() {}

    static Document bind(ByteBuffer json) {
        JsonNode root = parse(json);
        checkVersion(root);
        Extensions.check(root);
        try {
            return new Document(MAPPER.treeToValue(tidy(root), GlTF.class), root);
        } catch (JsonProcessingException failure) {
            Throwable cause = failure.getCause();
            throw new Defect(pathOf(failure)
                    + (cause == null ? " holds a value of the wrong type" : " is invalid: " + cause.getMessage()));
        }
    }

    /** Returns an index, a size or a count that an extension holds, or null if it is left out. */
    static @Nullable Integer number(JsonNode holder, String name, String where) {
        if (!holder.hasNonNull(name)) {
            return null;
        }
        JsonNode value = holder.path(name);
        if (!value.canConvertToExactIntegral()
                || value.doubleValue() < 0
                || value.doubleValue() > GltfReader.MAX_BYTES) {
            throw new Defect(where + "." + name + " is not a whole number from 0 to " + GltfReader.MAX_BYTES);
        }
        return value.intValue();
    }

    static int requiredNumber(JsonNode holder, String name, String where) {
        return Defect.required(number(holder, name, where), where + "." + name);
    }

    static Defect unsupportedVersion(String version) {
        return new Defect("this is glTF " + version + ". Export or convert it as glTF 2.0");
    }

    private static JsonNode parse(ByteBuffer json) {
        byte[] bytes = new byte[json.remaining()];
        json.get(bytes);
        try {
            JsonNode root = MAPPER.readTree(bytes);
            if (root.isMissingNode()) {
                throw new Defect("the file is empty");
            }
            return root;
        } catch (StreamConstraintsException failure) {
            throw new Defect("the JSON is nested too deeply, or has an overlong name or number");
        } catch (JsonProcessingException failure) {
            JsonLocation at = failure.getLocation();
            String problem = failure.getOriginalMessage().contains("end-of-input")
                    ? "the JSON is cut short"
                    : "this is neither GLB nor valid JSON: the fault is";
            throw new Defect(problem + " at line " + at.getLineNr() + ", column " + at.getColumnNr());
        } catch (IOException failure) {
            throw new Defect("this is neither GLB nor JSON text in UTF-8");
        }
    }

    private static void checkVersion(JsonNode root) {
        JsonNode asset = root.path("asset");
        if (!asset.hasNonNull("version")) {
            // Only glTF 1.0 keeps nodes by name, and it may leave its version out.
            throw root.path("nodes").isObject()
                    ? unsupportedVersion("1.0")
                    : new Defect("this is not glTF 2.0: asset.version is missing");
        }
        String version = asset.path("version").asText();
        String needed = asset.path("minVersion").asText("2.0");
        if (!version.matches("\\d{1,9}(\\.\\d{1,9}){0,2}")) {
            throw new Defect("asset.version is " + Defect.quote(version) + ", where \"2.0\" is expected");
        }
        if (!version.equals("2") && !version.startsWith("2.")) {
            throw unsupportedVersion(version);
        }
        if (!needed.equals("2.0")) {
            throw new Defect("asset.minVersion is " + Defect.quote(needed) + ", and only glTF 2.0 can be read");
        }
    }

    private static ObjectNode tidy(JsonNode root) {
        ObjectNode kept = MAPPER.createObjectNode();
        kept.set("scene", root.get("scene"));
        for (String name : ARRAYS) {
            if (!isEmptyArray(root.path(name))) {
                kept.set(name, root.get(name));
            }
            for (ObjectNode item : objects(root.path(name))) {
                item.remove(List.of("extras", "target"));
                MAY_BE_EMPTY.stream()
                        .filter(key -> isEmptyArray(item.path(key)))
                        .forEach(item::remove);
                objects(item.path("primitives")).forEach(JsonBinder::simplifyPrimitive);
                objects(item.path("channels")).forEach(channel -> simplifyTarget(channel.path("target")));
            }
        }
        objects(root.path("nodes")).forEach(node -> normalise(node.path("rotation")));
        return kept;
    }

    private static void simplifyPrimitive(ObjectNode primitive) {
        primitive.retain("attributes", "indices", "mode", "material", "targets");
        if (isEmptyArray(primitive.path("targets"))) {
            primitive.remove("targets");
        }
    }

    private static boolean isEmptyArray(JsonNode node) {
        return node.isArray() && node.isEmpty();
    }

    private static List<ObjectNode> objects(JsonNode array) {
        return array.valueStream()
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
    }

    /** The schema refuses the 1.0000001 that rounding leaves. */
    private static void normalise(JsonNode rotation) {
        if (rotation instanceof ArrayNode parts && parts.valueStream().allMatch(JsonNode::isNumber)) {
            double length =
                    parts.valueStream().mapToDouble(JsonNode::doubleValue).reduce(0, Math::hypot);
            for (int i = 0; length > 0 && i < parts.size(); i++) {
                parts.set(i, parts.get(i).doubleValue() / length);
            }
        }
    }

    /**
     * Makes a KHR_animation_pointer target a plain one if it moves a node. Any other target of an extension, whatever
     * its path, becomes one that is ignored.
     */
    private static void simplifyTarget(JsonNode target) {
        if (target instanceof ObjectNode plain && target.path("path").isTextual()) {
            boolean isPointer = target.path("path").asText().equals("pointer");
            Matcher pointer = NODE_POINTER.matcher(
                    target.at("/extensions/KHR_animation_pointer/pointer").asText());
            if (isPointer && pointer.matches()) {
                plain.put("node", Integer.parseInt(pointer.group(1))).put("path", pointer.group(2));
            } else if (isPointer || !target.hasNonNull("node")) {
                plain.put("path", "weights").remove("node");
            }
        }
    }

    private static String pathOf(JsonProcessingException failure) {
        StringBuilder path = new StringBuilder();
        if (failure instanceof JsonMappingException mapping) {
            for (JsonMappingException.Reference step : mapping.getPath()) {
                if (step.getFieldName() == null) {
                    path.append('[').append(step.getIndex()).append(']');
                } else {
                    path.append(path.isEmpty() ? "" : ".").append(step.getFieldName());
                }
            }
        }
        return path.toString();
    }

    /** glTF allows 100.0 and 1e2 for an integer, but not 100.5. */
    private static final class WholeNumber extends JsonDeserializer<Integer> {
        @Override
        public Integer deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.currentToken().isNumeric()) {
                return (Integer) context.handleUnexpectedToken(Integer.class, parser);
            }
            double value = parser.getDoubleValue();
            if (value != Math.rint(value)) {
                throw new IllegalArgumentException(Defect.quote(parser.getText()) + " is not a whole number");
            }
            if (Math.abs(value) > GltfReader.MAX_BYTES) {
                throw new IllegalArgumentException(parser.getText() + " is past the limit of " + GltfReader.MAX_BYTES);
            }
            return (int) value;
        }
    }
}
