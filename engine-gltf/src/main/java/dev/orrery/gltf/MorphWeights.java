package dev.orrery.gltf;

import dev.orrery.animation.ClipSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The morph weights of a model's nodes at rest, by target, and which of those a clip drives. Filled while reading. */
final class MorphWeights {
    private final Map<String, float[]> atRest = new HashMap<>();
    private final Set<String> animated = new LinkedHashSet<>();

    void setAtRest(String target, float[] weights) {
        atRest.put(target, weights);
    }

    void markAnimated(String target) {
        animated.add(target);
    }

    boolean isAnimated(String target) {
        return animated.contains(target);
    }

    float[] atRest(String target) {
        return atRest.getOrDefault(target, new float[0]);
    }

    /** An animator knows only the weights that a clip drives, and they rest at zero unless it is told otherwise. */
    ClipSet addTo(ClipSet clips) {
        ClipSet result = clips;
        for (String target : animated) {
            float[] weights = atRest(target);
            if (!Arrays.equals(weights, new float[weights.length])) {
                result = result.withRestFloats(target, weights);
            }
        }
        return result;
    }
}
