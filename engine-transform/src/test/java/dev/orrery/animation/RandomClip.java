package dev.orrery.animation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A clip of linear keys at uneven times, with arcs of all lengths and signs, that can also sample itself in doubles. */
final class RandomClip {
    private static final int KEYS = 9;

    final Clip clip;

    private final float[] times = new float[KEYS];
    private final Map<String, Pose[]> keys = new HashMap<>();

    RandomClip(String name, double seconds) {
        this(name, seconds, Puppet.BONES);
    }

    RandomClip(String name, double seconds, List<String> bones) {
        Random random = new Random(name.hashCode());
        for (int key = 1; key < KEYS; key++) {
            times[key] = (float) (seconds * Math.pow(key / (KEYS - 1.0), 2));
        }
        Clip.Builder builder = Clip.builder(name);
        for (String bone : bones) {
            Pose[] poses = new Pose[KEYS];
            float[][] values = {new float[3 * KEYS], new float[4 * KEYS], new float[3 * KEYS]};
            Quaterniond rotation = new Quaterniond();
            for (int key = 0; key < KEYS; key++) {
                Vector3d axis = vector(random).sub(1, 1, 1).normalize();
                rotation = rotation.rotateAxis(3.1 * Math.pow(random.nextDouble(), 2), axis, new Quaterniond());
                poses[key] = new Pose(vector(random), rotation, vector(random));
                float[] floats = poses[key].floatsNear(Puppet.floats(0, 0, 0, 0, 0, 0, random.nextGaussian()));
                System.arraycopy(floats, 0, values[0], 3 * key, 3);
                System.arraycopy(floats, 3, values[1], 4 * key, 4);
                System.arraycopy(floats, 7, values[2], 3 * key, 3);
            }
            keys.put(bone, poses);
            builder.position(bone, Interpolation.LINEAR, times, values[0])
                    .rotation(bone, Interpolation.LINEAR, times, values[1])
                    .scale(bone, Interpolation.LINEAR, times, values[2]);
        }
        clip = builder.build();
    }

    private static Vector3d vector(Random random) {
        return new Vector3d(random.nextDouble(), random.nextDouble(), random.nextDouble()).add(0.5, 0.5, 0.5);
    }

    /** Returns a bone's pose at a time of the looping clip. */
    Pose at(String bone, double seconds) {
        double time = (float) (seconds - Math.floor(seconds / clip.duration()) * clip.duration());
        int key = 0;
        while (key < KEYS - 2 && times[key + 1] <= time) {
            key++;
        }
        Pose[] poses = keys.get(bone);
        return poses[key].slerp(poses[key + 1], (time - times[key]) / ((double) times[key + 1] - times[key]));
    }
}
