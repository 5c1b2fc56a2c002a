package dev.orrery.gltf;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a mesh that one call draws, in one form however the file stored it. Each buffer is a new view of shared
 * data: direct, read-only, tightly packed and in native order. Immutable.
 */
public final class GltfPrimitive {
    /** What the indices list. Strips, fans and loops have been taken apart. */
    public enum Topology {
        /** One index each. */
        POINTS,
        /** Two indices each. */
        LINES,
        /** Three indices each, anticlockwise when seen from the front. */
        TRIANGLES
    }

    record MorphTarget(
            @Nullable FloatBuffer positions, @Nullable FloatBuffer normals) {}

    private final Topology topology;
    private final GltfMaterial material;
    private final IntBuffer indices;
    private final FloatBuffer positions;
    private final @Nullable FloatBuffer normals;
    private final @Nullable FloatBuffer texCoords;
    private final @Nullable FloatBuffer colors;
    private final @Nullable Influences influences;
    private final List<MorphTarget> targets;

    GltfPrimitive(
            Topology topology,
            GltfMaterial material,
            IntBuffer indices,
            FloatBuffer positions,
            @Nullable FloatBuffer normals,
            @Nullable FloatBuffer texCoords,
            @Nullable FloatBuffer colors,
            @Nullable Influences influences,
            List<MorphTarget> targets) {
        this.topology = topology;
        this.material = material;
        this.indices = indices;
        this.positions = positions;
        this.normals = normals;
        this.texCoords = texCoords;
        this.colors = colors;
        this.influences = influences;
        this.targets = targets;
    }

    /** Returns what the indices list. */
    public Topology topology() {
        return topology;
    }

    /** Returns the material, which is plain white if the file gives none. */
    public GltfMaterial material() {
        return material;
    }

    /** Returns the number of vertices. */
    public int vertexCount() {
        return positions.limit() / 3;
    }

    /** Returns the indices, each below {@link #vertexCount}. */
    public IntBuffer indices() {
        return indices.duplicate();
    }

    /** Returns three floats for each vertex. */
    public FloatBuffer positions() {
        return positions.duplicate();
    }

    /** Returns three floats for each vertex, or null if the triangles are to be shaded flat. */
    public @Nullable FloatBuffer normals() {
        return normals == null ? null : normals.duplicate();
    }

    /** Returns two floats for each vertex, or null: its place in the base colour texture, from the top left corner. */
    public @Nullable FloatBuffer texCoords() {
        return texCoords == null ? null : texCoords.duplicate();
    }

    /** Returns four floats for each vertex, or null: red, green, blue and alpha, in linear light. */
    public @Nullable FloatBuffer colors() {
        return colors == null ? null : colors.duplicate();
    }

    /** Returns four places in the skin's list of joints for each vertex, or null. Of more, the strongest are kept. */
    public @Nullable IntBuffer joints() {
        return influences == null ? null : influences.joints().duplicate();
    }

    /** Returns four weights that sum to one for each vertex, or null if there are no {@link #joints}. */
    public @Nullable FloatBuffer weights() {
        return influences == null ? null : influences.weights().duplicate();
    }

    /** Returns the highest of the {@link #joints}, or -1. */
    int highestJoint() {
        return influences == null ? -1 : influences.highestJoint();
    }

    /** Returns the number of morph targets. */
    public int morphTargetCount() {
        return targets.size();
    }

    /** Returns what a morph target adds to {@link #positions} at a weight of one, or null if it adds nothing. */
    public @Nullable FloatBuffer morphPositions(int target) {
        FloatBuffer offsets = targets.get(target).positions();
        return offsets == null ? null : offsets.duplicate();
    }

    /** Returns what a morph target adds to {@link #normals} at a weight of one, or null if it adds nothing. */
    public @Nullable FloatBuffer morphNormals(int target) {
        FloatBuffer offsets = targets.get(target).normals();
        return offsets == null ? null : offsets.duplicate();
    }
}
