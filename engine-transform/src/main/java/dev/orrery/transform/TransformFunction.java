package dev.orrery.transform;

import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/** Works out a {@linkplain ComputedTransforms computed transform}. */
@FunctionalInterface
public interface TransformFunction {
    /**
     * Changes an entity's world matrix, given those of its references.
     *
     * <p>It must be pure: any thread may call it, at once for several entities, and again with render matrices or for a
     * fresh query. It must not touch the world or keep its arguments. If it throws, or leaves a matrix that is not
     * finite, the entity gets the matrix that it would have had, the pass fails once it is through, and the next pass
     * tries again.
     *
     * @param matrix on entry, parent's world x local; on return, the entity's world matrix
     * @param references the references' matrices, in the order in which they were given
     */
    void compute(Matrix4x3f matrix, List<Matrix4x3fc> references);
}
