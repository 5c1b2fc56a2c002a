package dev.orrery.gltf;

import java.nio.FloatBuffer;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A box along the axes. */
record Extent(Vector3fc min, Vector3fc max) {
    /** For a mesh of which nothing is known. */
    static final Extent UNIT = new Extent(new Vector3f(-1), new Vector3f(1));

    /** Takes a vertex and the box in which morph weights from 0 to 1 can put it. The corners are reused. */
    interface Visitor {
        void visit(int vertex, Vector3fc low, Vector3fc high);
    }

    static Extent of(GltfPrimitive primitive) {
        Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
        Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
        forEachVertex(primitive, (vertex, low, high) -> {
            min.min(low);
            max.max(high);
        });
        return new Extent(min, max);
    }

    static void forEachVertex(GltfPrimitive primitive, Visitor visitor) {
        FloatBuffer positions = primitive.positions();
        FloatBuffer[] targets = new FloatBuffer[primitive.morphTargetCount()];
        int targetCount = 0;
        for (int i = 0; i < targets.length; i++) {
            FloatBuffer offsets = primitive.morphPositions(i);
            if (offsets != null) {
                targets[targetCount++] = offsets;
            }
        }
        Vector3f low = new Vector3f();
        Vector3f high = new Vector3f();
        for (int at = 0; at < positions.limit(); at += 3) {
            high.set(low.set(positions.get(at), positions.get(at + 1), positions.get(at + 2)));
            for (int i = 0; i < targetCount; i++) {
                float x = targets[i].get(at);
                float y = targets[i].get(at + 1);
                float z = targets[i].get(at + 2);
                low.add(Math.min(x, 0), Math.min(y, 0), Math.min(z, 0));
                high.add(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0));
            }
            visitor.visit(at / 3, low, high);
        }
    }

    Extent union(Extent other) {
        return new Extent(min.min(other.min, new Vector3f()), max.max(other.max, new Vector3f()));
    }
}
