package dev.orrery.animation;

import dev.orrery.ecs.SaveWriter;
import dev.orrery.transform.internal.kernel.Raw;
import org.joml.Vector3d;

/** Saves an animator. Targets, layers and clips go by name, so their order in the set may change. */
final class AnimatorWriter {
    private AnimatorWriter() {}

    static void write(AnimatorColumn column, int row, SaveWriter out) {
        Animator animator = column.get(row);
        Rig rig = animator.rig;
        out.writeBoolean(rig != Rig.EMPTY);
        if (rig != Rig.EMPTY) {
            out.writeAsset(rig.clips);
        }
        out.writeBoolean(animator.paused);
        out.writeBoolean(animator.edited);
        out.writeInt(rig.clips.layout.count());
        for (int target = 0; target < rig.clips.layout.count(); target++) {
            writeTarget(animator, target, out);
        }
        out.writeBoolean(rig.ground != null);
        for (int axis = 0; rig.ground != null && axis < 4; axis++) {
            Vector3d values = rig.ground.toEntity.getColumn(axis, new Vector3d());
            out.writeDouble(values.x);
            out.writeDouble(values.y);
            out.writeDouble(values.z);
        }
        for (int i = 0; rig.ground != null && i < PoseWriter.EXACT_POSE; i++) {
            out.writeDouble(animator.exactPose[i]);
        }
        out.writeInt(rig.masks.length);
        for (int layer = 0; layer < rig.masks.length; layer++) {
            out.writeString(rig.clips.layers.get(layer).name());
            for (boolean covered : rig.masks[layer]) {
                out.writeBoolean(covered);
            }
            writeLayer(rig.clips, animator.layers[layer], out);
        }
    }

    private static void writeTarget(Animator animator, int target, SaveWriter out) {
        PoseLayout layout = animator.rig.clips.layout;
        out.writeString(layout.targets.get(target));
        out.writeEntity(animator.bones[target]);
        for (int field = 0; field < Raw.POSE; field++) {
            out.writeFloat(animator.rig.rest[target * Raw.POSE + field]);
        }
        for (Track.Part part : AnimatorReader.PARTS) {
            out.writeBoolean((animator.driven[target] & part.bit) != 0);
        }
        out.writeInt(layout.floatCount(target));
        for (int at = layout.floatStarts[target]; at < layout.floatStarts[target + 1]; at++) {
            out.writeFloat(animator.floats[at - layout.floatStarts[0]]);
        }
    }

    private static void writeLayer(ClipSet clips, LayerState layer, SaveWriter out) {
        out.writeDouble(layer.speed);
        out.writeDouble(layer.weight);
        out.writeDouble(layer.parameter);
        out.writeInt(layer.count);
        for (int i = 0; i < layer.count; i++) {
            Playing playing = layer.stack[i];
            out.writeBoolean(playing.playable != Playing.NOTHING);
            if (playing.playable != Playing.NOTHING) {
                out.writeString(clips.playable(playing.playable).name);
            }
            out.writeBoolean(playing.loops);
            out.writeBoolean(playing.placed);
            out.writeBoolean(playing.fresh);
            out.writeDouble(playing.position);
            out.writeDouble(playing.speed);
            out.writeDouble(playing.fadeSeconds);
            out.writeDouble(playing.fadedSeconds);
        }
    }
}
