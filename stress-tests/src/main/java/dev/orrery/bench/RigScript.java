package dev.orrery.bench;

import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The rig and the clips that both contenders animate: seven limbs of seven bones on one, with 31 keys in a second. */
final class RigScript {
    static final int BONES = 50;
    static final int KEYS = 31;
    static final String[] CLIPS = {"walk", "run"};
    static final float TICK_SECONDS = 1f / 64;
    /** In the cross-fading case, a fade to the other clip begins as soon as the last has ended. */
    static final int FADE_TICKS = 256;

    static final float FADE_SECONDS = FADE_TICKS * TICK_SECONDS;

    private RigScript() {}

    static String name(int bone) {
        return "bone" + bone;
    }

    /** Returns -1 for the first bone. */
    static int parent(int bone) {
        return bone % 7 == 1 ? 0 : bone - 1;
    }

    static float time(int key) {
        return key / (KEYS - 1f);
    }

    /** Returns where in its clip a rig starts, so that the rigs are out of step. */
    static float offset(int rig) {
        return rig * 37 % 256 / 256f;
    }

    /** Returns the Y of a joint's inverse bind matrix, which is a translation. */
    static float unbind(int bone) {
        return -0.01f * bone;
    }

    static Vector3f position(int clip, int bone, int key) {
        return new Vector3f(0.05f * wave(clip, bone, key), 0.15f, 0.01f * (bone % 5));
    }

    static Quaternionf rotation(int clip, int bone, int key) {
        return new Quaternionf().rotationAxis(0.25f * wave(clip, bone, key), bone % 3, 1, clip + bone % 2);
    }

    private static float wave(int clip, int bone, int key) {
        return (float) Math.sin(2 * Math.PI * time(key) + bone + clip);
    }
}
