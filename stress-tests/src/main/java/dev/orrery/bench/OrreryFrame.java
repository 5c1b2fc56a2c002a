package dev.orrery.bench;

import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.DrawList;
import dev.orrery.render.RenderChain;
import dev.orrery.render.RenderCommands;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.Transforms;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A frame in Orrery, with access checks on: one system that writes poses by entity and records commands, and the chain. */
final class OrreryFrame implements AutoCloseable {
    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    /** By the number of the drawn thing. */
    final long[] things;

    final EngineSystem game;
    final RenderChain chain;
    final EngineLoop loop;

    private final FrameScene scene;
    private final FrameScript script;
    private final Renderables renderables = Renderables.of(world);
    private final long[] bones;
    private final long camera;
    private final Command noteSpawned;

    /** Builds the scene, and a loop with these further systems. */
    OrreryFrame(FrameScene scene, EngineSystem... others) {
        this.scene = scene;
        script = new FrameScript(scene);
        things = new long[scene.drawn()];
        bones = new long[scene.rigs() * FrameScript.BONES];
        for (int thing = 0; thing < scene.firstWeapon(); thing++) {
            things[thing] = spawn(script.mesh[thing], script.x[thing], script.z[thing]);
        }
        for (int rig = 0; rig < scene.rigs(); rig++) {
            buildRig(rig);
        }
        Cameras cameras = Cameras.of(world);
        camera = cameras.create();
        cameras.setPerspective(
                camera,
                FrameScript.FOV,
                FrameScript.ASPECT,
                FrameScript.NEAR,
                scene.far(),
                DepthRange.NEGATIVE_ONE_TO_ONE);
        transforms.setPosition(camera, 0, FrameScript.EYE_HEIGHT, 0);

        noteSpawned = (unused, in) -> {
            long entity = in.nextEntity();
            things[(int) in.nextLong()] = entity;
        };
        game = EngineSystem.of(
                "Game",
                Phase.UPDATE,
                SystemAccess.builder().write(LocalTransform.TYPE).build(),
                this::play);
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(scene.workers()).add(game);
        for (EngineSystem other : others) {
            builder.add(other);
        }
        chain = RenderChain.install(builder);
        loop = builder.build();
    }

    /** Creates something drawn, between ticks. */
    long spawn(int mesh, float x, float z) {
        long entity = world.create(Renderable.TYPE);
        renderables.setMesh(entity, mesh);
        transforms.setPosition(entity, x, 0, z);
        return entity;
    }

    private void buildRig(int rig) {
        int first = rig * FrameScript.BONES;
        bones[first] = things[scene.firstRoot() + rig];
        for (int bone = 1; bone < FrameScript.BONES; bone++) {
            bones[first + bone] = transforms.create(bones[first + FrameScript.BONE_PARENTS[bone]]);
            transforms.setPosition(bones[first + bone], 0, FrameScript.BONE_LENGTH, 0);
        }
        int weapon = scene.firstWeapon() + rig;
        things[weapon] = spawn(script.mesh[weapon], 0, 0);
        Hierarchy.of(world).setParent(things[weapon], bones[first + FrameScript.HAND]);
    }

    void tick() {
        OrreryTree.tick(loop);
    }

    private JobHandle play(SystemContext context, JobHandle dependency) {
        script.advance();
        for (int thing = scene.props(); thing < scene.firstRoot(); thing++) {
            transforms.setPosition(things[thing], script.x[thing] + script.moverX, 0, script.z[thing] + script.moverZ);
        }
        for (long bone : bones) {
            transforms.setRotation(bone, script.boneTurn);
        }
        transforms.setRotation(camera, script.cameraTurn);
        record(context.commands());
        return dependency;
    }

    private void record(CommandBuffer commands) {
        for (int nth = 0; nth < scene.replaced(); nth++) {
            int thing = script.replaced(nth);
            commands.destroy(things[thing]);
            long fresh = commands.create(Renderable.TYPE);
            RenderCommands.add(commands, fresh, script.mesh[thing]);
            TransformCommands.setPosition(
                    commands, fresh, script.x[thing] + script.moverX, 0, script.z[thing] + script.moverZ);
            commands.record(noteSpawned, fresh).putLong(thing);
        }
        for (int nth = 0; nth < scene.handedOver(); nth++) {
            TransformCommands.setParent(
                    commands,
                    things[scene.firstWeapon() + script.handedOver(nth)],
                    bones[script.receiver(nth) * FrameScript.BONES + FrameScript.HAND]);
        }
    }

    DrawList drawList() {
        return Cameras.of(world).drawList(camera);
    }

    Sight sight() {
        DrawList list = drawList();
        Map<Long, Integer> numbers = new HashMap<>();
        for (int instance = 0; instance < list.instanceCount(); instance++) {
            numbers.put(list.entity(instance), -1);
        }
        for (int thing = 0; thing < things.length; thing++) {
            numbers.replace(things[thing], thing);
        }
        Sight sight = new Sight();
        FloatBuffer matrices = list.matrices();
        for (int batch = 0; batch < list.batchCount(); batch++) {
            for (int i = 0; i < list.batchSize(batch); i++) {
                int instance = list.batchStart(batch) + i;
                int thing = Objects.requireNonNull(numbers.get(list.entity(instance)));
                if (thing < 0) {
                    throw new IllegalStateException("Instance " + instance + " is no living thing of the scene.");
                }
                sight.add(thing, list.batchMesh(batch), matrices, instance);
            }
        }
        return sight;
    }

    @Override
    public void close() {
        loop.close();
    }
}
