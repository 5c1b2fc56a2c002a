package dev.orrery.gltf;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;

/** The four joints that pull hardest on each vertex, and the highest of all those. */
record Influences(IntBuffer joints, FloatBuffer weights, int highestJoint) {
    static final int PER_VERTEX = 4;

    /** Merges sets of four. A joint without weight becomes joint 0, and a vertex without any follows that. */
    static Influences of(List<int[]> jointSets, List<float[]> weightSets, String where) {
        int[] joints = new int[jointSets.get(0).length];
        float[] weights = new float[joints.length];
        for (int first = 0; first < joints.length; first += PER_VERTEX) {
            for (int set = 0; set < jointSets.size(); set++) {
                for (int i = first; i < first + PER_VERTEX; i++) {
                    float weight = weightSets.get(set)[i];
                    if (weight < 0) {
                        throw new Defect(where + ".WEIGHTS_" + set + " holds the negative weight " + weight);
                    }
                    int weakest = weakest(weights, first);
                    if (weight > weights[weakest]) {
                        weights[weakest] = weight;
                        joints[weakest] = jointSets.get(set)[i];
                    }
                }
            }
            normalise(weights, first);
        }
        return new Influences(
                DirectBuffers.copyOf(joints),
                DirectBuffers.copyOf(weights),
                Arrays.stream(joints).max().orElse(0));
    }

    private static int weakest(float[] weights, int first) {
        int weakest = first;
        for (int i = first + 1; i < first + PER_VERTEX; i++) {
            weakest = weights[i] < weights[weakest] ? i : weakest;
        }
        return weakest;
    }

    private static void normalise(float[] weights, int first) {
        double sum = (double) weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
        if (sum == 0) {
            weights[first] = 1;
            return;
        }
        for (int i = first; i < first + PER_VERTEX; i++) {
            weights[i] = (float) (weights[i] / sum);
        }
    }
}
