package dev.orrery.bench;

import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** What a contender put in its instance buffer, by the number of the drawn thing. */
final class Sight {
    private static final int FLOATS = 12;

    private final Map<Integer, float[]> instances = new HashMap<>();

    void add(int thing, int mesh, FloatBuffer matrices, int instance) {
        float[] values = new float[FLOATS + 1];
        matrices.get(instance * FLOATS, values, 0, FLOATS);
        values[FLOATS] = (float) mesh;
        if (instances.put(thing, values) != null) {
            throw new IllegalStateException("Thing " + thing + " is drawn twice.");
        }
    }

    int count() {
        return instances.size();
    }

    /**
     * Throws unless both hold the same things, with the same meshes and matrices.
     *
     * @param onTheEdge tells the things that touch a plane of the frustum, for which rounding decides
     */
    void checkSame(Sight other, IntPredicate onTheEdge) {
        Set<Integer> things = new HashSet<>(instances.keySet());
        things.addAll(other.instances.keySet());
        for (int thing : things) {
            float[] ours = instances.get(thing);
            float[] theirs = other.instances.get(thing);
            if (ours == null || theirs == null) {
                if (!onTheEdge.test(thing)) {
                    throw new IllegalStateException("Only one contender sees thing " + thing + ".");
                }
                continue;
            }
            for (int i = 0; i < ours.length; i++) {
                if (!(Math.abs(ours[i] - theirs[i]) <= 1e-3f)) {
                    throw new IllegalStateException("The contenders draw thing " + thing + " differently.");
                }
            }
        }
    }
}
