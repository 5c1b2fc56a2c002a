package dev.orrery.examples.gltf;

/** A box along the axes of a node's own space. */
public record GltfBounds(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
    GltfBounds union(GltfBounds other) {
        return new GltfBounds(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.min(minZ, other.minZ),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY),
                Math.max(maxZ, other.maxZ));
    }
}
