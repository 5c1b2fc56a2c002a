package dev.orrery.bench;

import java.util.SplittableRandom;
import org.joml.Quaternionf;

/** What the game does in each tick of a scene. Every contender follows a script of its own, and all scripts agree. */
final class FrameScript {
    static final int BONES = 50;
    static final int[] BONE_PARENTS = Scene.crowd(BONES).parents;
    static final int HAND = 12;
    static final float BONE_LENGTH = 0.25f;
    static final int MESHES = 64;

    static final float EYE_HEIGHT = 2;
    static final float FOV = 1;
    static final float ASPECT = 16f / 9;
    static final float NEAR = 0.5f;

    final FrameScene scene;
    // By the number of the drawn thing. A mover circles around its place.
    final float[] x;
    final float[] z;
    final int[] mesh;

    final Quaternionf boneTurn = new Quaternionf();
    final Quaternionf cameraTurn = new Quaternionf();
    float moverX;
    float moverZ;

    private long tick;

    FrameScript(FrameScene scene) {
        this.scene = scene;
        x = new float[scene.drawn()];
        z = new float[scene.drawn()];
        mesh = new int[scene.drawn()];
        SplittableRandom random = new SplittableRandom(7);
        for (int i = 0; i < x.length; i++) {
            x[i] = random.nextFloat(-0.5f, 0.5f) * scene.side();
            z[i] = random.nextFloat(-0.5f, 0.5f) * scene.side();
            mesh[i] = random.nextInt(MESHES);
        }
    }

    void advance() {
        tick++;
        float angle = (float) (0.01 * tick % (2 * Math.PI));
        cameraTurn.rotationY(angle);
        boneTurn.rotationZ(0.3f * (float) Math.sin(5 * angle));
        moverX = 5 * (float) Math.sin(3 * angle);
        moverZ = 5 * (float) Math.cos(3 * angle);
    }

    /** Returns the number of the nth mover that this tick replaces. The oldest go first. */
    int replaced(int nth) {
        return scene.props() + (int) ((tick * scene.replaced() + nth) % scene.movers());
    }

    /** Returns which rig's weapon is the nth that this tick hands over. */
    int handedOver(int nth) {
        return (int) ((tick * scene.handedOver() + nth) % scene.rigs());
    }

    /** Returns the rig that gets it, which is the one after the rig that holds it. */
    int receiver(int nth) {
        long turn = tick * scene.handedOver() + nth;
        return (int) ((turn + turn / scene.rigs() + 1) % scene.rigs());
    }
}
