package dev.orrery.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses a file that requires an extension whose neglect could give wrong poses or vertices. */
final class Extensions {
    static final String INSTANCING = "EXT_mesh_gpu_instancing";
    static final String DRACO = "KHR_draco_mesh_compression";
    static final List<String> MESHOPT = List.of("EXT_meshopt_compression", "KHR_meshopt_compression");

    private static final int MOST_NAMED = 8;

    /** Of Draco's meshes, only the bounds are read. */
    private static final Set<String> READ = Set.of(INSTANCING, DRACO, "KHR_mesh_quantization", "KHR_animation_pointer");

    private static final Set<String> ONLY_FOR_LOOKS = Set.of(
            "ADOBE_materials_clearcoat_specular",
            "ADOBE_materials_clearcoat_tint",
            "ADOBE_materials_thin_transparency",
            "EXT_lights_ies",
            "EXT_lights_image_based",
            "EXT_materials_bump",
            "EXT_texture_astc",
            "EXT_texture_avif",
            "EXT_texture_webp",
            "KHR_lights_punctual",
            "KHR_materials_anisotropy",
            "KHR_materials_clearcoat",
            "KHR_materials_diffuse_transmission",
            "KHR_materials_dispersion",
            "KHR_materials_emissive_strength",
            "KHR_materials_ior",
            "KHR_materials_iridescence",
            "KHR_materials_pbrSpecularGlossiness",
            "KHR_materials_sheen",
            "KHR_materials_specular",
            "KHR_materials_transmission",
            "KHR_materials_unlit",
            "KHR_materials_variants",
            "KHR_materials_volume",
            "KHR_techniques_webgl",
            "KHR_texture_basisu",
            "KHR_texture_transform",
            "KHR_xmp",
            "KHR_xmp_json_ld",
            "MSFT_packing_normalRoughnessMetallic",
            "MSFT_packing_occlusionRoughnessMetallic",
            "MSFT_texture_dds",
            "NV_materials_mdl");

    private Extensions() {}

    static void check(JsonNode root) {
        JsonNode required = root.path("extensionsRequired");
        if (root.hasNonNull("extensionsRequired")
                && !(required.isArray() && required.valueStream().allMatch(JsonNode::isTextual))) {
            throw new Defect("extensionsRequired is not a list of names");
        }
        String unknown = required.valueStream()
                .map(JsonNode::asText)
                .filter(name -> !READ.contains(name) && !MESHOPT.contains(name) && !ONLY_FOR_LOOKS.contains(name))
                .limit(MOST_NAMED)
                .map(Defect::quote)
                .collect(Collectors.joining(", "));
        if (!unknown.isEmpty()) {
            throw new Defect("the file requires an extension that cannot be read: " + unknown + ". Export it without");
        }
    }
}
