package dev.orrery.examples.gltf;

import org.jspecify.annotations.Nullable;

/** A node of a {@link GltfScene}. Immutable. */
public final class GltfNode {
    /** The {@link #parent} of a root, and the {@link #mesh} of a node that has none. */
    public static final int NONE = -1;

    /** The floats in a pose. */
    public static final int POSE_FLOATS = 10;

    /** Where a pose's translation begins. */
    public static final int TRANSLATION = 0;

    /** Where a pose's rotation begins. */
    public static final int ROTATION = 3;

    /** Where a pose's scale begins. */
    public static final int SCALE = 7;

    private final int index;
    private final String name;
    private final int parent;
    private final float[] restPose;
    private final int mesh;
    private final @Nullable GltfBounds bounds;
    private final boolean joint;
    private final boolean skinned;

    GltfNode(
            int index,
            String name,
            int parent,
            float[] restPose,
            int mesh,
            @Nullable GltfBounds bounds,
            boolean joint,
            boolean skinned) {
        this.index = index;
        this.name = name;
        this.parent = parent;
        this.restPose = restPose;
        this.mesh = mesh;
        this.bounds = bounds;
        this.joint = joint;
        this.skinned = skinned;
    }

    /** Returns the index in the file's {@code nodes} array, which is not the position in {@link GltfScene#nodes}. */
    public int index() {
        return index;
    }

    /** Returns the name as the file gives it, which may be any text, or an empty string. */
    public String name() {
        return name;
    }

    /** Returns the parent's position in {@link GltfScene#nodes}, which is before this node's, or {@link #NONE}. */
    public int parent() {
        return parent;
    }

    /** Writes the local pose that holds without animation into {@code dest}, from {@code offset}. */
    public void restPose(float[] dest, int offset) {
        System.arraycopy(restPose, 0, dest, offset, POSE_FLOATS);
    }

    /** Returns the index in the file's {@code meshes} array, or {@link #NONE}. */
    public int mesh() {
        return mesh;
    }

    /** Returns the box around the mesh before skinning and morphing, or null if there is no mesh or it declares none. */
    public @Nullable GltfBounds bounds() {
        return bounds;
    }

    /** Returns whether a skin lists this node as a joint. */
    public boolean isJoint() {
        return joint;
    }

    /** Returns whether a skin deforms this node's mesh. */
    public boolean isSkinned() {
        return skinned;
    }
}
