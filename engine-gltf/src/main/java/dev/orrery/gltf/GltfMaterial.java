package dev.orrery.gltf;

import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/**
 * The base colour of a surface. It is the factor times the texture times the vertex colours.
 *
 * @param name the name in the file, or an empty string
 * @param baseColor red, green, blue and alpha, in linear light
 * @param baseColorTexture null if there is none, or if its image is missing
 * @param alphaMode what alpha means
 * @param alphaCutoff the least alpha that is drawn under {@link AlphaMode#MASK}
 * @param isDoubleSided whether the backs of triangles are drawn too
 * @param isUnlit whether the colour is shown as it is, without lighting
 */
public record GltfMaterial(
        String name,
        Vector4fc baseColor,
        @Nullable GltfTexture baseColorTexture,
        AlphaMode alphaMode,
        float alphaCutoff,
        boolean isDoubleSided,
        boolean isUnlit) {
    /** What a colour's alpha means. */
    public enum AlphaMode {
        /** Nothing. */
        OPAQUE,
        /** The surface has holes where alpha is below the cutoff. */
        MASK,
        /** The surface is blended over what is behind it. */
        BLEND
    }
}
