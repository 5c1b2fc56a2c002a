package dev.orrery.animation;

import dev.orrery.loop.EngineLoop;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderables;

/** Gives a puppet a skinned mesh, the whole chain of systems, and a camera that sees ten units each way from the Z axis. */
final class Stagehand {
    /** One vertex beside each of the spine and the arm, in the rest pose. */
    static final float[] VERTICES = {0.25f, 2, 0, 0.5f, 3, 0.25f};

    /** The arm was bound a quarter turn from its rest pose. */
    static final Skin SKIN = Skin.of(
            new float[] {
                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1
            },
            VERTICES,
            new int[] {0, 9, 1, 9},
            new float[] {1, 0, 1, 0});

    final Puppet puppet;
    final Skins skins;
    final Cameras cameras;
    final long camera;
    final long mesh;
    final EngineLoop.Builder builder;
    final AnimationChain chain;

    Stagehand(Puppet puppet) {
        this.puppet = puppet;
        skins = Skins.of(puppet.world);
        cameras = Cameras.of(puppet.world);
        camera = cameras.create();
        cameras.setOrthographic(camera, 20, 20, -100, 100, DepthRange.ZERO_TO_ONE);
        mesh = addMesh("mesh");
        builder = EngineLoop.builder().world(puppet.world);
        chain = AnimationChain.install(builder, RenderChain.install(builder));
    }

    long addMesh(String name) {
        long entity = puppet.bone(puppet.root, name);
        Renderables.of(puppet.world).add(entity, 0);
        skins.add(entity, SKIN, puppet.spine, puppet.arm);
        return entity;
    }
}
