package dev.orrery.animation;

import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;

/** Computes an animator's pose from its layers. Scratch space for one thread. */
final class Mixer {
    /** After {@link #mix}: for each target, the bits of the parts that some clip drives. */
    byte[] driven = {};

    private final RootMotion rootMotion;
    private float[] result = {};
    private float[] ofLayer = {};
    private float[] ofPlaying = {};
    private float[] ofClip = {};
    private float[] firstFrame = {};

    Mixer(RootMotion rootMotion) {
        this.rootMotion = rootMotion;
    }

    /** Returns the pose, in the set's layout, for reading until the next call. Its rotations may be short of unit length. */
    float[] mix(Animator animator) {
        Rig rig = animator.rig;
        PoseLayout layout = rig.clips.layout;
        makeRoom(layout);
        Arrays.fill(driven, 0, layout.count(), (byte) 0);
        float[] pose = rig.rest;
        boolean mixed = false;
        for (int index = 0; index < rig.masks.length; index++) {
            LayerState layer = animator.layers[index];
            if (layer.count == 0 || layer.weight == 0) {
                continue;
            }
            ClipSet.Layer kind = rig.clips.layers.get(index);
            normaliseIf(mixed, rig, pose);
            mixed = stack(rig, index, layer, kind.additive() ? layout.neutral : pose);
            if (layer.weight == 1 && !kind.additive() && kind.mask().isEmpty()) {
                pose = ofLayer;
                ofLayer = result;
                result = pose;
            } else {
                normaliseIf(mixed, rig, ofLayer);
                mixed = false;
                System.arraycopy(pose, 0, result, 0, rig.rest.length);
                pose = result;
                PoseMath.apply(layout, pose, ofLayer, (float) layer.weight, rig.masks[index], kind.additive());
            }
        }
        return pose;
    }

    /** A mix is normalised only before it is used in another. The writer measures each rotation anyway. */
    private static void normaliseIf(boolean mixed, Rig rig, float[] pose) {
        if (mixed) {
            PoseMath.normalise(rig.clips.layout, pose);
        }
    }

    private void makeRoom(PoseLayout layout) {
        int length = layout.neutral.length;
        if (result.length < length) {
            result = new float[length];
            ofLayer = new float[length];
            ofPlaying = new float[length];
            ofClip = new float[length];
            firstFrame = new float[length];
            driven = new byte[length / Raw.POSE];
        }
    }

    /** Fills {@link #ofLayer}, and returns whether with a mix. What a clip does not drive is taken from {@code under}. */
    private boolean stack(Rig rig, int index, LayerState layer, float[] under) {
        int next = 0;
        boolean mixed = false;
        if (layer.stack[0].weight() == 1) {
            mixed = play(rig, index, layer, layer.stack[next++], under, ofLayer);
        } else {
            System.arraycopy(under, 0, ofLayer, 0, rig.rest.length);
        }
        for (; next < layer.count; next++) {
            float weight = (float) layer.stack[next].weight();
            if (weight > 0) {
                normaliseIf(mixed, rig, ofLayer);
                normaliseIf(play(rig, index, layer, layer.stack[next], under, ofPlaying), rig, ofPlaying);
                PoseMath.mix(rig.clips.layout, ofLayer, ofPlaying, weight);
                mixed = true;
            }
        }
        return mixed;
    }

    /** Returns whether it mixed two clips. */
    private boolean play(Rig rig, int index, LayerState layer, Playing playing, float[] under, float[] dest) {
        System.arraycopy(under, 0, dest, 0, rig.rest.length);
        if (playing.playable == Playing.NOTHING) {
            return false;
        }
        Playable playable = rig.clips.playable(playing.playable);
        int lower = playable.lower(layer.parameter);
        float weight = (float) playable.upperWeight(lower, layer.parameter);
        sample(rig, index, playable.clips[lower], playable.timeOf(lower, playing.position), dest);
        if (weight > 0) {
            System.arraycopy(under, 0, ofClip, 0, rig.rest.length);
            sample(rig, index, playable.clips[lower + 1], playable.timeOf(lower + 1, playing.position), ofClip);
            PoseMath.mix(rig.clips.layout, dest, ofClip, weight);
        }
        return weight > 0;
    }

    private void sample(Rig rig, int layer, BoundClip clip, double time, float[] dest) {
        clip.sample(time, dest);
        if (rig.clips.layers.get(layer).additive()) {
            clip.sample(0, firstFrame);
            for (int i = 0; i < clip.targets.length; i++) {
                PoseMath.subtract(rig.clips.layout, clip.targets[i], clip.parts[i], dest, firstFrame);
            }
        } else if (rig.ground != null) {
            rootMotion.pin(rig.ground, clip, time, rig.clips.rootBone, dest);
        }
        if (layer == 0 && clip.targets.length == rig.clips.layout.count()) {
            // The usual case, in a form that the compiler vectorises.
            byte[] parts = clip.parts;
            for (int i = 0; i < parts.length; i++) {
                driven[i] |= parts[i];
            }
            return;
        }
        boolean[] mask = rig.masks[layer];
        for (int i = 0; i < clip.targets.length; i++) {
            int target = clip.targets[i];
            driven[target] |= mask[target] ? clip.parts[i] : 0;
        }
    }
}
