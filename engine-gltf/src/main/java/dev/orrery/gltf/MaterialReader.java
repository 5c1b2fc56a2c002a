package dev.orrery.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orrery.gltf.GltfMaterial.AlphaMode;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Reads base colours. A model is of use without them, so whatever is missing or malformed here takes its default. */
final class MaterialReader {
    /* OpenGL's constants, the default first. */
    private static final List<Integer> WRAPS = List.of(10497, 33071, 33648);
    private static final List<Integer> MAG_FILTERS = List.of(9729, 9728);
    private static final List<Integer> MIN_FILTERS = List.of(9987, 9728, 9729, 9984, 9985, 9986);

    private final JsonNode root;
    private final BufferStore buffers;
    private final Uris uris;
    private final Budget budget = new Budget("the images", GltfReader.MAX_BYTES, "bytes");
    private final Map<Integer, Surface> surfaces = new HashMap<>();
    private final Map<List<Integer>, GltfTexture> textures = new HashMap<>();
    private final Map<Integer, Optional<ByteBuffer>> images = new HashMap<>();

    /** A material, with the set of texture coordinates that its base colour uses, and their transform. */
    record Surface(GltfMaterial material, int texCoordSet, Matrix3x2fc texCoordTransform) {}

    MaterialReader(JsonNode root, BufferStore buffers, Uris uris) {
        this.root = root;
        this.buffers = buffers;
        this.uris = uris;
    }

    Surface read(@Nullable Integer index) {
        return surfaces.computeIfAbsent(
                index == null ? -1 : index, at -> surface(root.path("materials").path(at)));
    }

    private Surface surface(JsonNode material) {
        JsonNode glossy = material.at("/extensions/KHR_materials_pbrSpecularGlossiness");
        JsonNode metallic = material.path("pbrMetallicRoughness");
        JsonNode factor = glossy.isObject() ? glossy.path("diffuseFactor") : metallic.path("baseColorFactor");
        JsonNode use = glossy.isObject() ? glossy.path("diffuseTexture") : metallic.path("baseColorTexture");
        JsonNode transform = use.at("/extensions/KHR_texture_transform");
        return new Surface(
                new GltfMaterial(
                        material.path("name").asText(""),
                        new Vector4f(
                                number(factor.path(0), 1),
                                number(factor.path(1), 1),
                                number(factor.path(2), 1),
                                number(factor.path(3), 1)),
                        texture(root.path("textures").path(use.path("index").asInt(-1))),
                        switch (material.path("alphaMode").asText()) {
                            case "MASK" -> AlphaMode.MASK;
                            case "BLEND" -> AlphaMode.BLEND;
                            default -> AlphaMode.OPAQUE;
                        },
                        number(material.path("alphaCutoff"), 0.5f),
                        material.path("doubleSided").asBoolean(),
                        material.path("extensions").has("KHR_materials_unlit")),
                transform.path("texCoord").asInt(use.path("texCoord").asInt()),
                // V runs down the image, so the extension's anticlockwise angle is a negative one here.
                new Matrix3x2f()
                        .translate(number(transform.at("/offset/0"), 0), number(transform.at("/offset/1"), 0))
                        .rotate(-number(transform.path("rotation"), 0))
                        .scale(number(transform.at("/scale/0"), 1), number(transform.at("/scale/1"), 1)));
    }

    private static float number(JsonNode value, float otherwise) {
        return value.isNumber() && Float.isFinite(value.floatValue()) ? value.floatValue() : otherwise;
    }

    private @Nullable GltfTexture texture(JsonNode texture) {
        // The texture's own source comes first, since it is the one in a format that every renderer reads.
        int source = (texture.has("source") ? texture.path("source") : texture.findPath("source")).asInt(-1);
        int samplerIndex = texture.path("sampler").asInt(-1);
        JsonNode sampler = root.path("samplers").path(samplerIndex);
        return images.computeIfAbsent(source, this::image)
                .map(image -> textures.computeIfAbsent(
                        List.of(source, samplerIndex),
                        unused -> new GltfTexture(
                                image,
                                oneOf(WRAPS, sampler.path("wrapS")),
                                oneOf(WRAPS, sampler.path("wrapT")),
                                oneOf(MAG_FILTERS, sampler.path("magFilter")),
                                oneOf(MIN_FILTERS, sampler.path("minFilter")))))
                .orElse(null);
    }

    private static int oneOf(List<Integer> allowed, JsonNode value) {
        return allowed.contains(value.asInt()) ? value.asInt() : allowed.get(0);
    }

    private Optional<ByteBuffer> image(int index) {
        JsonNode image = root.path("images").path(index);
        String where = "images[" + index + "]";
        ByteBuffer bytes;
        try {
            bytes = image.hasNonNull("uri")
                    ? uris.open(image.path("uri").asText(), GltfReader.MAX_BYTES + 1, where)
                    : buffers.bytesOf(JsonBinder.number(image, "bufferView", where), where);
        } catch (Defect missing) {
            return Optional.empty();
        }
        budget.charge(bytes.limit(), where + " has at least " + bytes.limit() + " bytes");
        return Optional.of(DirectBuffers.copyOf(bytes));
    }
}
