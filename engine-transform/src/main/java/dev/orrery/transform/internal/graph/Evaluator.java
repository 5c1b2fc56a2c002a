package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.Entity;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Calls transform functions, with matrices that it reuses. For one thread at a time. */
public final class Evaluator {
    private final Matrix4x3f matrix = new Matrix4x3f();
    private final ArrayList<Matrix4x3f> inputs = new ArrayList<>();
    private final float[] result = new float[Raw.MATRIX];
    private int count;

    /** Scratch for a caller of {@link #relateTo}. */
    public final Vector3d rootAnchor = new Vector3d();

    private final List<Matrix4x3fc> view = new AbstractList<>() {
        @Override
        public Matrix4x3fc get(int index) {
            return inputs.get(Objects.checkIndex(index, count));
        }

        @Override
        public int size() {
            return count;
        }
    };

    public void begin() {
        count = 0;
    }

    public void addReference(float[] matrices, int at) {
        if (count == inputs.size()) {
            inputs.add(new Matrix4x3f());
        }
        Raw.load(matrices, at, inputs.get(count++));
    }

    /**
     * Takes the references from the origin to a root's anchor. Only there is its matrix both its place and its local pose,
     * and a function may use it as either.
     */
    public void relateTo(Vector3dc anchor, Vector3dc origin) {
        for (int i = 0; i < count; i++) {
            Matrix4x3f input = inputs.get(i);
            input.m30(Anchors.relative(input.m30(), origin.x(), anchor.x()))
                    .m31(Anchors.relative(input.m31(), origin.y(), anchor.y()))
                    .m32(Anchors.relative(input.m32(), origin.z(), anchor.z()));
        }
    }

    /** Replaces a matrix with what the function makes of it, or throws and leaves it as it is. */
    public void apply(BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function, long entity, float[] matrices, int at) {
        try {
            function.accept(Raw.load(matrices, at, matrix), view);
        } catch (RuntimeException thrown) {
            throw new IllegalStateException(
                    "The transform function of " + Entity.toString(entity) + " threw " + thrown, thrown);
        }
        Raw.store(matrix, result, 0);
        for (float value : result) {
            if (!Float.isFinite(value)) {
                throw new IllegalStateException("The transform function of " + Entity.toString(entity)
                        + " gave a matrix that is not finite: " + Arrays.toString(result) + ".");
            }
        }
        System.arraycopy(result, 0, matrices, at, result.length);
    }
}
