package dev.orrery.gltf;

import java.util.List;

/** The joints that bend a mesh. Immutable. */
public final class GltfSkin {
    private final int index;
    private final String name;
    private final List<Integer> joints;
    private final float[] inverseBindMatrices;

    GltfSkin(int index, String name, List<Integer> joints, float[] inverseBindMatrices) {
        this.index = index;
        this.name = name;
        this.joints = List.copyOf(joints);
        this.inverseBindMatrices = inverseBindMatrices;
    }

    /** Returns the index in the file's {@code skins}. */
    public int index() {
        return index;
    }

    /** Returns the name in the file, or an empty string. */
    public String name() {
        return name;
    }

    /** Returns the {@link GltfNode#index} of each joint, in the order of the palette. */
    public List<Integer> joints() {
        return joints;
    }

    /** Returns 16 floats for each joint, column by column, in a new array. */
    public float[] inverseBindMatrices() {
        return inverseBindMatrices.clone();
    }
}
