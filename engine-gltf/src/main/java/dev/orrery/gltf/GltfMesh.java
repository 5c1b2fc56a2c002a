package dev.orrery.gltf;

import java.util.List;
import org.joml.Vector3f;

/** What is drawn for a node. Immutable. */
public final class GltfMesh {
    final Extent extent;
    final int morphTargetCount;

    private final int index;
    private final String name;
    private final List<GltfPrimitive> primitives;

    GltfMesh(int index, String name, List<GltfPrimitive> primitives, Extent extent, int morphTargetCount) {
        this.index = index;
        this.name = name;
        this.primitives = List.copyOf(primitives);
        this.extent = extent;
        this.morphTargetCount = morphTargetCount;
    }

    /** Returns the index in the file's {@code meshes}. */
    public int index() {
        return index;
    }

    /** Returns the name in the file, or an empty string. */
    public String name() {
        return name;
    }

    /** Returns the parts to draw. There are none if the vertices cannot be decoded, as with Draco's compression. */
    public List<GltfPrimitive> primitives() {
        return primitives;
    }

    /** Stores the low corner of the box around the mesh before skinning, under any morph weights from 0 to 1. */
    public Vector3f boundsMin(Vector3f dest) {
        return dest.set(extent.min());
    }

    /** Stores the high corner of that box. */
    public Vector3f boundsMax(Vector3f dest) {
        return dest.set(extent.max());
    }
}
