package dev.orrery.animation;

import dev.orrery.ecs.SaveReader;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Loads one animator that an {@link AnimatorWriter} saved. Its set may have gained clips, but no targets or layers. */
final class AnimatorReader {
    /** In the order of a save. */
    static final List<Track.Part> PARTS = List.of(Track.Part.POSITION, Track.Part.ROTATION, Track.Part.SCALE);

    private final SaveReader in;
    private final ClipSet clips;
    private final PoseLayout layout;
    /** The set's index of each target, in the order of the save. */
    private final int[] targets;

    private final long[] bones;
    private final byte[] driven;
    private final float[] rest;
    private final float[] floats;

    private AnimatorReader(ClipSet clips, SaveReader in) {
        this.in = in;
        this.clips = clips;
        layout = clips.layout;
        targets = new int[expect(layout.count(), "targets", in)];
        bones = new long[targets.length];
        driven = new byte[targets.length];
        rest = clips.defaults.clone();
        floats = new float[rest.length - layout.floatStarts[0]];
    }

    static void read(AnimatorColumn column, int row, SaveReader in) {
        ClipSet clips = in.readBoolean() ? in.readAsset(ClipSet.class) : Rig.EMPTY.clips;
        boolean paused = in.readBoolean();
        boolean edited = in.readBoolean();
        Animator animator = column.edit(row);
        new AnimatorReader(clips, in).readInto(animator);
        animator.paused = paused;
        animator.edited = edited;
    }

    /** Reads a count that must be the asset's. */
    static int expect(int count, String what, SaveReader in) {
        int saved = in.readInt();
        if (saved != count) {
            throw new IllegalArgumentException("It was saved with " + saved + " " + what + ", but its asset now has "
                    + count + ". Keep the old asset under the old name.");
        }
        return count;
    }

    private void readInto(Animator animator) {
        BitSet seen = new BitSet();
        for (int i = 0; i < targets.length; i++) {
            String name = in.readString();
            if (layout.indexOf(name) < 0) {
                throw Checks.unknown("target", name, layout.targets);
            }
            targets[i] = once(layout.indexOf(name), name, seen);
            readTarget(targets[i]);
        }
        boolean[][] masks = new boolean[clips.layers.size()][targets.length];
        Ground ground = readGround();
        if (clips != Rig.EMPTY.clips) {
            animator.bind(new Rig(clips, rest, masks, ground), bones);
            animator.driven = driven;
            animator.floats = floats;
            Arrays.setAll(animator.exactPose, unused -> in.readDouble());
        }
        seen.clear();
        for (int left = expect(masks.length, "layers", in); left > 0; left--) {
            String name = in.readString();
            int layer = once(clips.layerIndex(name), name, seen);
            for (int target : targets) {
                masks[layer][target] = in.readBoolean();
            }
            readLayer(animator.layers[layer]);
        }
    }

    private static int once(int index, String name, BitSet seen) {
        if (seen.get(index)) {
            throw new IllegalArgumentException("'" + name + "' is in it twice.");
        }
        seen.set(index);
        return index;
    }

    private void readTarget(int target) {
        bones[target] = in.readEntity();
        for (int field = 0; field < Raw.POSE; field++) {
            rest[target * Raw.POSE + field] = (float) Checks.finite("A rest pose", in.readFloat());
        }
        for (Track.Part part : PARTS) {
            driven[target] |= (byte) (in.readBoolean() ? part.bit : 0);
        }
        int start = layout.floatStarts[target] - layout.floatStarts[0];
        for (int i = 0, count = expect(layout.floatCount(target), "floats for a target", in); i < count; i++) {
            floats[start + i] = in.readFloat();
        }
    }

    private @Nullable Ground readGround() {
        if (in.readBoolean() != (clips.rootBone >= 0)) {
            throw new IllegalArgumentException(
                    "Its set of clips has gained or lost root motion. Keep the old set under the old name.");
        }
        if (clips.rootBone < 0) {
            return null;
        }
        Matrix4x3d toEntity = new Matrix4x3d();
        for (int axis = 0; axis < 4; axis++) {
            toEntity.setColumn(axis, new Vector3d(in.readDouble(), in.readDouble(), in.readDouble()));
        }
        if (!toEntity.isFinite() || !Double.isFinite(1 / toEntity.determinant())) {
            throw new IllegalArgumentException("The matrix of its root motion must be finite and have an inverse.");
        }
        float[] boneRest = Arrays.copyOfRange(rest, clips.rootBone * Raw.POSE, (clips.rootBone + 1) * Raw.POSE);
        return new Ground(toEntity.assume(0), boneRest, clips.rootTurns);
    }

    private void readLayer(LayerState layer) {
        layer.speed = Checks.finite("A speed", in.readDouble());
        layer.weight = Checks.weight(in.readDouble());
        layer.parameter = Checks.finite("A blend's parameter", in.readDouble());
        layer.count = in.readCount(4 + 4 * Double.BYTES);
        layer.makeRoom(layer.count);
        for (int i = 0; i < layer.count; i++) {
            Playing playing = layer.stack[i];
            playing.playable = in.readBoolean() ? clips.indexOf(in.readString()) : Playing.NOTHING;
            playing.loops = in.readBoolean();
            playing.placed = in.readBoolean();
            playing.fresh = in.readBoolean();
            // The clip may have become shorter.
            double period = playing.playable == Playing.NOTHING ? 0 : clips.playable(playing.playable).period;
            playing.position = Math.min(period, Checks.seconds("A clip's time", in.readDouble()));
            playing.speed = Checks.finite("A speed", in.readDouble());
            playing.fadeSeconds = Checks.seconds("A fade's length", in.readDouble());
            playing.fadedSeconds = Math.min(playing.fadeSeconds, Checks.seconds("A fade's time", in.readDouble()));
        }
    }
}
