package dev.orrery.bench;

import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodeAnimation;
import com.badlogic.gdx.graphics.g3d.model.NodeKeyframe;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Rigs in libGDX, which share their keys. It animates through static scratch objects, so it has one thread. */
final class GdxRigs {
    private final AnimationController[] controllers;
    private final boolean fading;
    private int ticks;

    GdxRigs(int count, boolean fading) {
        this.fading = fading;
        Model model = model();
        controllers = new AnimationController[count];
        for (int rig = 0; rig < count; rig++) {
            controllers[rig] = new AnimationController(new ModelInstance(model));
            controllers[rig].setAnimation(RigScript.CLIPS[0], -1).time = RigScript.offset(rig);
        }
    }

    private static Model model() {
        Node root = new Node();
        root.id = "root";
        NodePart part = new NodePart(new MeshPart(), new Material());
        part.invBoneBindTransforms = new ArrayMap<>(true, RigScript.BONES, Node[]::new, Matrix4[]::new);
        root.parts.add(part);
        Node[] bones = new Node[RigScript.BONES];
        for (int bone = 0; bone < bones.length; bone++) {
            bones[bone] = new Node();
            bones[bone].id = RigScript.name(bone);
            (bone == 0 ? root : bones[RigScript.parent(bone)]).addChild(bones[bone]);
            part.invBoneBindTransforms.put(bones[bone], new Matrix4().setToTranslation(0, RigScript.unbind(bone), 0));
        }
        Model model = new Model();
        model.nodes.add(root);
        model.animations.add(animation(0, bones), animation(1, bones));
        return model;
    }

    private static Animation animation(int clip, Node[] bones) {
        Animation animation = new Animation();
        animation.id = RigScript.CLIPS[clip];
        animation.duration = RigScript.time(RigScript.KEYS - 1);
        for (int bone = 0; bone < bones.length; bone++) {
            NodeAnimation track = new NodeAnimation();
            track.node = bones[bone];
            track.translation = new Array<>();
            track.rotation = new Array<>();
            for (int key = 0; key < RigScript.KEYS; key++) {
                Vector3f p = RigScript.position(clip, bone, key);
                Quaternionf q = RigScript.rotation(clip, bone, key);
                track.translation.add(new NodeKeyframe<>(RigScript.time(key), new Vector3(p.x, p.y, p.z)));
                track.rotation.add(new NodeKeyframe<>(RigScript.time(key), new Quaternion(q.x, q.y, q.z, q.w)));
            }
            animation.nodeAnimations.add(track);
        }
        return animation;
    }

    void tick() {
        boolean starts = fading && ticks % RigScript.FADE_TICKS == 0;
        String next = RigScript.CLIPS[(ticks++ / RigScript.FADE_TICKS + 1) % 2];
        for (int rig = 0; rig < controllers.length; rig++) {
            AnimationController controller = controllers[rig];
            if (starts) {
                controller.animate(next, -1, null, RigScript.FADE_SECONDS).time = RigScript.offset(rig);
            }
            // The controller holds the outgoing clip still, though it samples it all the same.
            if (controller.previous != null) {
                float time = controller.previous.time + RigScript.TICK_SECONDS;
                controller.previous.time =
                        time < controller.previous.duration ? time : time - controller.previous.duration;
            }
            controller.update(RigScript.TICK_SECONDS);
        }
    }

    int size() {
        return controllers.length;
    }

    float palette(int rig, int bone, int column, int row) {
        return controllers[rig].target.nodes.first().parts.first().bones[bone].val[4 * column + row];
    }
}
