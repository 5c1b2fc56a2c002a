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
import org.joml.Vector3f;

/** Calls transform functions, with matrices that it reuses. For one thread at a time. */
public final class Evaluator {
    /** Near the origin is within this share of the way to a root's anchor. */
    private static final double NEAR = 0.25;

    private static final int ROUNDINGS = 4;

    private final Matrix4x3f matrix = new Matrix4x3f();
    private final ArrayList<Matrix4x3f> inputs = new ArrayList<>();
    /** The inputs' translations in world space. */
    private final ArrayList<Vector3f> places = new ArrayList<>();

    private final float[] again = new float[Raw.MATRIX];
    private final float[] result = new float[Raw.MATRIX];
    private int count;

    /** Scratch for a caller of {@link #applyToRoot}. */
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
            places.add(new Vector3f());
        }
        Raw.load(matrices, at, inputs.get(count++));
    }

    /** As {@link #apply}, from a root's local matrix to its world matrix. If it throws, that is the ordinary one. */
    public void applyToRoot(
            BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function,
            long entity,
            float[] matrices,
            int at,
            Vector3dc anchor,
            Vector3dc origin) {
        /*
         * The function runs relative to the anchor: only there is the matrix both the root's place and its local pose, and it
         * may be used as either. But a function that carries the root far off to its references, as a socket does, is coarse
         * there. So one that ends up near the origin runs again in world space. That result counts if it is the same place.
         */
        double apart = Math.max(
                Math.abs(origin.x() - anchor.x()),
                Math.max(Math.abs(origin.y() - anchor.y()), Math.abs(origin.z() - anchor.z())));
        if (apart == 0) {
            apply(function, entity, matrices, at);
            return;
        }
        System.arraycopy(matrices, at, again, 0, Raw.MATRIX);
        float farthestReference = relateTo(anchor, origin);
        try {
            apply(function, entity, matrices, at);
        } catch (IllegalStateException failure) {
            offset(matrices, at, anchor, origin);
            // References that are rounded to one point leave no direction between them.
            if (count == 0
                    || farthestReference > apart * NEAR
                    || !appliesInWorldSpace(function, entity)
                    || reach(again, 0) > apart * NEAR) {
                throw failure;
            }
            System.arraycopy(again, 0, matrices, at, Raw.MATRIX);
            return;
        }
        float rounding = ROUNDINGS * Math.ulp(reach(matrices, at));
        offset(matrices, at, anchor, origin);
        if (count > 0
                && reach(matrices, at) < apart * NEAR
                && appliesInWorldSpace(function, entity)
                && Math.abs(again[9] - matrices[at + 9]) <= rounding
                && Math.abs(again[10] - matrices[at + 10]) <= rounding
                && Math.abs(again[11] - matrices[at + 11]) <= rounding) {
            System.arraycopy(again, 0, matrices, at, Raw.MATRIX);
        }
    }

    /** Takes the references from the origin to an anchor, and returns how far from the origin they reach. */
    private float relateTo(Vector3dc anchor, Vector3dc origin) {
        float farthest = 0;
        for (int i = 0; i < count; i++) {
            Matrix4x3f input = inputs.get(i);
            Vector3f place = places.get(i).set(input.m30(), input.m31(), input.m32());
            farthest = Math.max(farthest, Math.abs(place.get(place.maxComponent())));
            input.m30(Anchors.relative(place.x, origin.x(), anchor.x()))
                    .m31(Anchors.relative(place.y, origin.y(), anchor.y()))
                    .m32(Anchors.relative(place.z, origin.z(), anchor.z()));
        }
        return farthest;
    }

    private boolean appliesInWorldSpace(BiConsumer<Matrix4x3f, List<Matrix4x3fc>> function, long entity) {
        for (int i = 0; i < count; i++) {
            Vector3f place = places.get(i);
            inputs.get(i).m30(place.x).m31(place.y).m32(place.z);
        }
        try {
            apply(function, entity, again, 0);
            return true;
        } catch (IllegalStateException firstResultStands) {
            return false;
        }
    }

    private static void offset(float[] matrices, int at, Vector3dc anchor, Vector3dc origin) {
        for (int axis = 0; axis < 3; axis++) {
            matrices[at + 9 + axis] = Anchors.relative(matrices[at + 9 + axis], anchor.get(axis), origin.get(axis));
        }
    }

    private static float reach(float[] matrices, int at) {
        return Math.max(Math.abs(matrices[at + 9]), Math.max(Math.abs(matrices[at + 10]), Math.abs(matrices[at + 11])));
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
