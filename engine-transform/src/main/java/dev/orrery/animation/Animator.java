package dev.orrery.animation;

import dev.orrery.ecs.Entity;
import java.util.Arrays;

/** One row of an {@link AnimatorColumn}. The object stays with its row, and a move copies its values. */
final class Animator {
    private static final long[] NO_BONES = {};

    Rig rig = Rig.EMPTY;
    /** By target. Nothing writes to this array, so copies share it. */
    long[] bones = NO_BONES;

    LayerState[] layers = {new LayerState()};
    /** For each target, the bits of the parts that the last run drove, and that a later one must return to rest. */
    byte[] driven = {};

    float[] floats = {};
    /** Under root motion, the entity's position and rotation before they were rounded, so that errors do not add up. */
    double[] exactPose = {};

    boolean paused;
    /** Whether something has changed that the bones do not show yet. */
    boolean edited;

    // The rest is the stage's cache, and is not copied.
    final BoneRows rows = new BoneRows();
    long entity = Entity.NONE;
    /** Of the {@link BoneOwners} that knows these bones, or zero. */
    long claimEpoch;
    /** Whether another animator may write one of the same entities. */
    boolean contested;

    void bind(Rig newRig, long[] newBones) {
        setShape(newRig, newBones);
        for (LayerState layer : layers) {
            layer.clear();
        }
        Arrays.fill(driven, (byte) 0);
        Arrays.fill(exactPose, 0);
        System.arraycopy(rig.rest, rig.rest.length - floats.length, floats, 0, floats.length);
        paused = false;
        edited = false;
    }

    /** Lets go of the clips and the bones. The arrays stay for the row's next animator, which is often of the same kind. */
    void clear() {
        rig = Rig.EMPTY;
        setBones(NO_BONES);
        for (LayerState layer : layers) {
            layer.clear();
        }
        paused = false;
        edited = false;
    }

    void copyFrom(Animator other) {
        if (other.rig == Rig.EMPTY) {
            clear();
            layers[0].copyFrom(other.layers[0]);
        } else {
            setShape(other.rig, other.bones);
            for (int i = 0; i < layers.length; i++) {
                layers[i].copyFrom(other.layers[i]);
            }
            System.arraycopy(other.driven, 0, driven, 0, driven.length);
            System.arraycopy(other.floats, 0, floats, 0, floats.length);
            System.arraycopy(other.exactPose, 0, exactPose, 0, exactPose.length);
        }
        paused = other.paused;
        edited = other.edited;
    }

    private void setShape(Rig newRig, long[] newBones) {
        rig = newRig;
        setBones(newBones);
        PoseLayout layout = rig.clips.layout;
        if (layers.length != rig.masks.length) {
            layers = new LayerState[rig.masks.length];
            Arrays.setAll(layers, unused -> new LayerState());
        }
        int floatCount = rig.rest.length - layout.floatStarts[0];
        int exactCount = rig.ground == null ? 0 : PoseWriter.EXACT_POSE;
        driven = driven.length == layout.count() ? driven : new byte[layout.count()];
        floats = floats.length == floatCount ? floats : new float[floatCount];
        exactPose = exactPose.length == exactCount ? exactPose : new double[exactCount];
    }

    void setBones(long[] newBones) {
        if (bones != newBones) {
            bones = newBones;
            claimEpoch = 0;
            rows.forget();
        }
    }

    boolean isMoving() {
        for (int i = 0; i < layers.length && !paused; i++) {
            if (layers[i].isMoving(rig.clips)) {
                return true;
            }
        }
        return false;
    }
}
