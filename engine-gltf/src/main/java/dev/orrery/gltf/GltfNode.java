package dev.orrery.gltf;

import org.jspecify.annotations.Nullable;

/**
 * A node of a model's scene. Each instance of {@code EXT_mesh_gpu_instancing} is a node too: a child that has the mesh in
 * its parent's place.
 *
 * @param index the index in the file's {@code nodes}, or {@link #NONE} for such an instance
 * @param name the name in the file, which may be any text, or an empty string
 * @param target what the model's clips call the node: its name, with "#" and its index if that is empty or repeated.
 *     An instance has its parent's, under which its morph weights go.
 * @param parent the parent's position in {@link GltfModel#nodes}, or {@link #NONE} for a child of the model's root
 * @param mesh what is drawn here, if anything
 * @param skin what bends the mesh, if anything
 */
public record GltfNode(
        int index,
        String name,
        String target,
        int parent,
        @Nullable GltfMesh mesh,
        @Nullable GltfSkin skin) {
    /** No index, or no parent. */
    public static final int NONE = -1;
}
