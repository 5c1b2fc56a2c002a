package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.Raw;
import org.joml.Vector3d;

/**
 * Splits a clip into a pose that stays in place and a {@link Stride} of the entity. Together they put the bone where the
 * clip alone would. Scratch space for one thread.
 */
final class RootMotion {
    private final float[] first = new float[Raw.POSE];
    private final float[] now = new float[Raw.POSE];
    private final Vector3d start = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Stride part = new Stride();
    private final Stride lower = new Stride();
    private final Stride upper = new Stride();
    private final Stride total = new Stride();

    /** Takes the travel since its first frame out of a pose that a clip has just been sampled into. */
    void pin(Ground ground, BoundClip clip, double time, int bone, float[] pose) {
        int parts = clip.partsOf(bone);
        int at = bone * Raw.POSE;
        begin(ground, clip);
        travel(ground, clip, time, part);
        if ((parts & Raw.POSITION_PART) != 0) {
            ground.fromEntity.transformPosition(point.set(start.x, point.y, start.z));
            pose[at] = (float) point.x;
            pose[at + 1] = (float) point.y;
            pose[at + 2] = (float) point.z;
        }
        if ((parts & Raw.ROTATION_PART) != 0) {
            ground.axis.mul(-part.sine, point);
            Rotations.premultiply((float) point.x, (float) point.y, (float) point.z, (float) part.cosine, pose, at + 3);
        }
    }

    /** Returns how far a layer has moved the entity in the step that it has just made. */
    Stride strideOf(Ground ground, ClipSet clips, LayerState layer) {
        total.clear();
        for (int i = 0; i < layer.count; i++) {
            Playing playing = layer.stack[i];
            lower.clear();
            if (playing.playable != Playing.NOTHING) {
                Playable playable = clips.playable(playing.playable);
                int index = playable.lower(layer.parameter);
                double weight = playable.upperWeight(index, layer.parameter);
                stride(ground, playable, index, playing, lower);
                if (weight > 0) {
                    stride(ground, playable, index + 1, playing, upper);
                    lower.mix(upper, weight);
                }
            }
            total.mix(lower, playing.stepWeight);
        }
        lower.clear();
        total.mix(lower, 1 - layer.weight);
        return total;
    }

    private void stride(Ground ground, Playable playable, int index, Playing playing, Stride dest) {
        BoundClip clip = playable.clips[index];
        dest.clear();
        if (playing.stepFrom == playing.position && playing.stepLoops == 0) {
            return;
        }
        begin(ground, clip);
        travel(ground, clip, playable.timeOf(index, playing.stepFrom), dest);
        dest.invert();
        if (playing.stepLoops != 0) {
            travel(ground, clip, clip.clip.duration(), part);
            dest.append(part, playing.stepLoops);
        }
        travel(ground, clip, playable.timeOf(index, playing.position), part);
        dest.append(part);
    }

    private void begin(Ground ground, BoundClip clip) {
        System.arraycopy(ground.rest, 0, first, 0, Raw.POSE);
        clip.sampleRoot(0, first);
        ground.toEntity.transformPosition(start.set(first[0], first[1], first[2]));
    }

    /** Stores the stride that takes the bone from the first frame to a time, and leaves its place in {@link #point}. */
    private void travel(Ground ground, BoundClip clip, double time, Stride dest) {
        System.arraycopy(ground.rest, 0, now, 0, Raw.POSE);
        clip.sampleRoot(time, now);
        ground.toEntity.transformPosition(point.set(now[0], now[1], now[2]));
        dest.clear();
        if (ground.turns) {
            // The twist about the axis of the rotation now x first^-1.
            double x = now[3];
            double y = now[4];
            double z = now[5];
            double w = now[6];
            double twist = ground.axis.dot(
                    x * first[6] - w * first[3] - y * first[5] + z * first[4],
                    y * first[6] - w * first[4] - z * first[3] + x * first[5],
                    z * first[6] - w * first[5] - x * first[4] + y * first[3]);
            dest.set(0, 0, twist, Rotations.dot(now, 3, first, 3));
        }
        dest.x = point.x - dest.turnedX(start.x, start.z);
        dest.z = point.z - dest.turnedZ(start.x, start.z);
    }
}
