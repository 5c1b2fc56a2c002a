package dev.orrery.memory;

import dev.orrery.animation.AnimationChain;
import dev.orrery.animation.Animators;
import dev.orrery.animation.Clip;
import dev.orrery.animation.ClipSet;
import dev.orrery.animation.Interpolation;
import dev.orrery.animation.Skin;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.Command;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.PoseWriteBack;
import dev.orrery.motion.Smoothed;
import dev.orrery.render.Cameras;
import dev.orrery.render.RenderChain;
import dev.orrery.render.RenderCommands;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.spatial.Hits;
import dev.orrery.spatial.SpatialQueries;
import dev.orrery.spatial.Volumes;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.WorldTransform;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A loop with every stage, and levels that use them all. Its randomness is seeded. */
final class Game implements AutoCloseable {
    private static final long TICK = 7_000_000;
    private static final Command NOTHING = (world, arguments) -> {};
    private static final Vector3fc LOW = new Vector3f(-1);
    private static final Vector3fc HIGH = new Vector3f(1);

    final World world = new World();

    /** Whether each step fires a bullet, and takes the oldest away. */
    boolean shooting;

    private final Transforms transforms = Transforms.of(world);
    private final Cameras cameras = Cameras.of(world);
    private final long camera = cameras.create();
    private final CommandBuffer network = world.newCommandBuffer();
    private final PoseWriteBack writeBack = new PoseWriteBack(world);
    private final World prefabs = new World();
    private final long character = character(prefabs);
    private final List<Query> idle = new ArrayList<>();
    private final long[] bullets = new long[50];
    private final Hits hits = new Hits();
    private final Random random;
    private final EngineLoop loop;

    private long[] level = {};
    private long[] bodies = {};
    private FloatBuffer poses = FloatBuffer.allocate(0);
    private int burst;
    private int shots;

    Game(long seed, JobScheduler jobs) {
        random = new Random(seed);
        EngineLoop.Builder builder = EngineLoop.builder().world(world).scheduler(jobs);
        AnimationChain.install(builder, RenderChain.install(builder));
        SystemAccess access = SystemAccess.builder()
                .read(SpatialQueries.RESOURCE, WorldTransform.TYPE)
                .write(LocalTransform.TYPE)
                .build();
        loop = builder.add(EngineSystem.of("Play", Phase.FIXED_UPDATE, access, (context, dependency) -> {
                    step(context);
                    return dependency;
                }))
                .build();
        transforms.setPosition(camera, 0, 0, 150);
    }

    private static long character(World prefabs) {
        long root = Transforms.of(prefabs).create();
        long hand = Transforms.of(prefabs).create(root);
        Names.of(prefabs).set(hand, "Hand");
        Clip wave = Clip.builder("Wave")
                .position("Hand", Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 0, 0, 1, 0, 0})
                .build();
        Animators.of(prefabs).add(root, ClipSet.of(wave));
        Animators.of(prefabs).play(root, "Wave");
        Renderables.of(prefabs).add(root, 0);
        float[] identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        Skins.of(prefabs).add(root, Skin.of(identity, new float[] {0, 1, 0}, new int[] {0}, new float[] {1}), hand);
        return root;
    }

    private void step(SystemContext context) {
        for (int i = 0; i < bodies.length; i++) {
            poses.put(i * PoseWriteBack.FLOATS + 2, (float) (context.time().stepCount() % 8));
        }
        writeBack.write(bodies, poses, bodies.length, context.jobs());
        SpatialQueries.of(world).nearest(LOW, 8, -1, hits);
        CommandBuffer commands = context.commands();
        for (; burst > 0; burst--) {
            commands.record(NOTHING).putObject(this);
        }
        if (shooting) {
            shoot(commands);
        }
    }

    private void shoot(CommandBuffer commands) {
        int at = shots++ % bullets.length;
        if (bullets[at] != Entity.NONE) {
            commands.destroy(bullets[at]);
        }
        long bullet = commands.create(Interpolated.TYPE);
        TransformCommands.setPosition(commands, bullet, at, 0, 0);
        Interpolated.blendFrom(commands, bullet, bodies[0]);
        Volumes.add(commands, bullet, LOW, HIGH, 1);
        RenderCommands.add(commands, TransformCommands.create(commands, bullet), 1);
        bullets[at] = bullet;
    }

    void tick(int count) {
        for (int i = 0; i < count; i++) {
            loop.tick(TICK);
        }
    }

    int drawn() {
        return cameras.drawList(camera).instanceCount();
    }

    /** Loads so many things of random kinds, and plays for a few steps. */
    void load(int size) {
        level = new long[size];
        Arrays.setAll(level, this::thing);
        network.submit();
        tick(1);
        level = Arrays.stream(level).filter(world::isAlive).toArray();
        bodies = Arrays.stream(level)
                .filter(entity -> world.has(entity, Interpolated.TYPE))
                .toArray();
        poses = FloatBuffer.allocate(bodies.length * PoseWriteBack.FLOATS);
        for (int i = 0; i < bodies.length; i++) {
            poses.put(new float[] {random.nextFloat(-50, 50), random.nextFloat(-50, 50), 0, 0, 0, 0, 1});
        }
        burst = 5 * size;
        tick(6);
        runOnceAndKeep(world.query().all(Renderable.TYPE));
        runOnceAndKeep(world.query().changed(RenderTransform.TYPE).none(Smoothed.TYPE));
        runOnceAndKeep(world.query().changed(LocalTransform.TYPE));
        SpatialQueries.drawn(world).overlapSphere(LOW, 500, -1, new Hits());
    }

    /** The first two are cameras of the level's own. */
    private long thing(int index) {
        int kind = random.nextInt(20);
        long entity;
        if (index < 2) {
            entity = cameras.create();
        } else if (kind < 2) {
            entity = Hierarchy.of(world).instantiate(prefabs, character);
        } else {
            entity = transforms.create(kind % 3 == 0 ? level[random.nextInt(index)] : Entity.NONE);
            Renderables.of(world).add(entity, random.nextInt(1000));
            dress(entity, kind);
        }
        transforms.setPosition(entity, random.nextFloat(-20, 20), random.nextFloat(-20, 20), index < 2 ? 100 : 0);
        return entity;
    }

    private void dress(long entity, int kind) {
        switch (kind) {
            case 2 -> Volumes.of(world).add(entity, LOW, HIGH, 1);
            case 3 -> Renderables.of(world).setHidden(entity, true);
            case 4 -> Disabling.of(world).setEnabled(entity, false);
            case 5 ->
                TransformCommands.setComputed(
                        network,
                        TransformCommands.create(network, entity),
                        (matrix, references) -> matrix.set3x3(references.get(0)),
                        camera);
            case 6 -> RenderCommands.add(network, TransformCommands.create(network, entity), 7);
            case 7 -> {
                world.add(entity, Smoothed.TYPE);
                Smoothed.correct(network, entity, HIGH, new Quaternionf());
            }
            case 8, 9, 10, 11, 12, 13, 14, 15 -> world.add(entity, Interpolated.TYPE);
            default -> Names.of(world).set(entity, "Thing " + entity);
        }
    }

    private void runOnceAndKeep(Query.Builder builder) {
        Query query = builder.build();
        query.forEach((chunk, rows) -> {});
        idle.add(query);
    }

    /** Destroys the level, at once or by commands. */
    void unload() {
        boolean atOnce = random.nextBoolean();
        for (long entity : level) {
            if (!atOnce) {
                network.destroy(entity);
            } else if (world.isAlive(entity)) {
                world.destroy(entity);
            }
        }
        network.submit();
        level = new long[0];
        bodies = level;
        poses = FloatBuffer.allocate(0);
    }

    @Override
    public void close() {
        loop.close();
    }
}
