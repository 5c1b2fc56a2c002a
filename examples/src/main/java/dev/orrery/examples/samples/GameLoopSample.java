package dev.orrery.examples.samples;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScratch;
import dev.orrery.jobs.ParallelJob;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.Motion;
import dev.orrery.spatial.Hits;
import dev.orrery.spatial.SpatialQueries;
import dev.orrery.spatial.Volumes;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.TransformCommands;
import dev.orrery.transform.Transforms;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A game loop. A {@link Squad} walks while a key is down, swings its guns, and fires them at a click. Bullets come
 * from a pool, and find the targets in their way by rays. */
public final class GameLoopSample implements AutoCloseable {
    static final ComponentType<FloatColumn> VELOCITY =
            ComponentType.floats("Velocity", 3).requiring(LocalTransform.TYPE);
    static final ComponentType<Column> BULLET = ComponentType.tag("Bullet").requiring(VELOCITY, Interpolated.TYPE);

    private static final Vector3fc MUZZLE_VELOCITY = new Vector3f(0, 0, -40);
    private static final float WALKING_SPEED = 2;
    private static final float FAR_WALL = -100;
    private static final int TARGET_LAYER = 2;

    // A window's callbacks set these, from any thread.
    final AtomicBoolean forwardKey = new AtomicBoolean();
    final AtomicBoolean clicked = new AtomicBoolean();

    final World world = new World();
    final Query bullets = world.query().all(BULLET).build();
    final Query targets = world.query().all(Volumes.TYPE).build();
    final Squad squad;
    final EngineLoop loop;

    private final Transforms transforms = Transforms.of(world);
    private final JobScratch<Scratch> scratch =
            new JobScratch<>(() -> new Scratch(new Vector3f(), new Vector3f(), new Hits()));

    private record Scratch(Vector3f at, Vector3f way, Hits hits) {}

    GameLoopSample(int squadSize) {
        squad = new Squad(world, squadSize);
        SystemAccess steers = SystemAccess.builder().write(VELOCITY).build();
        SystemAccess poses = SystemAccess.builder().write(LocalTransform.TYPE).build();
        SystemAccess moves = SystemAccess.builder()
                .include(poses)
                .read(VELOCITY, SpatialQueries.RESOURCE)
                .build();
        SystemAccess aims = SystemAccess.builder().read(LocalTransform.TYPE).build();
        SystemAccess skins = SystemAccess.builder().read(RenderTransform.TYPE).build();

        EngineLoop.Builder builder = EngineLoop.builder()
                .world(world)
                .fixedRate(50)
                .add(EngineSystem.of("Steer", Phase.INPUT, steers, this::steer))
                .add(EngineSystem.fromFactory("Move", Phase.FIXED_UPDATE, moves, this::move))
                .add(EngineSystem.of("Animate", Phase.ANIMATION, poses, squad::animate))
                .add(EngineSystem.fromFactory("Fire", Phase.LATE_UPDATE, aims, this::fire))
                // Reading RenderTransform puts this after the transform pass and interpolation.
                .add(EngineSystem.of("Skin", Phase.PRE_RENDER, skins, squad::skin));
        Motion.install(builder);
        loop = builder.build();
    }

    /** Plays one second at 100 Hz, with three clicks. A game would call {@code loop.run}, which keeps real time. */
    public static void main(String[] arguments) {
        try (GameLoopSample game = new GameLoopSample(2_000)) {
            for (int i = 0; i < 100; i++) {
                game.addTarget(40f * i, -20);
            }
            game.forwardKey.set(true);
            for (int tick = 0; tick < 100; tick++) {
                game.clicked.set(tick % 40 == 0);
                game.loop.tick(10_000_000);
            }
            System.out.println(game.bullets.entityCount() + " bullets are in flight, and " + game.targets.entityCount()
                    + " targets stand.");
        }
    }

    /** Puts up a thin board, which queries find though nothing draws it. */
    long addTarget(float x, float z) {
        long target = transforms.create();
        transforms.setPosition(target, x, 0, z);
        Volumes.of(world).add(target, new Vector3f(-0.5f, 0, 0), new Vector3f(0.5f, 2, 0.05f), TARGET_LAYER);
        return target;
    }

    private JobHandle steer(SystemContext context, JobHandle dependency) {
        float z = forwardKey.get() ? -WALKING_SPEED : 0;
        for (long body : squad.bodies) {
            world.setFloat(body, VELOCITY, 2, z);
        }
        return dependency;
    }

    /** Runs once and returns the update, so a steady tick allocates nothing. */
    private UnaryOperator<JobHandle> move(SystemContext context) {
        Query moving = world.query().all(VELOCITY).build();
        ChunkVisitor visitor = (chunk, rows) -> moveChunk(chunk, context);
        return dependency -> moving.schedule(context.jobs(), visitor, dependency);
    }

    private void moveChunk(Chunk chunk, SystemContext context) {
        float dt = (float) context.time().deltaSeconds();
        FloatColumn velocity = chunk.read(VELOCITY);
        LocalTransform poses = chunk.write(LocalTransform.TYPE);
        Scratch mine = scratch.get();
        SpatialQueries space = SpatialQueries.of(world);
        for (int row = 0; row < chunk.size(); row++) {
            Vector3f at = poses.position(row, mine.at);
            Vector3f way = mine.way
                    .set(velocity.get(row, 0), velocity.get(row, 1), velocity.get(row, 2))
                    .mul(dt);
            // A ray over the whole step's way finds a target however thin it is.
            boolean strikes = chunk.has(BULLET) && space.raycast(at, way, way.length(), TARGET_LAYER, mine.hits);
            poses.setPosition(row, at.add(way));
            if (strikes) {
                context.commands().destroy(mine.hits.entity(0));
            }
            if (strikes || (at.z < FAR_WALL && chunk.has(BULLET))) {
                Disabling.setEnabled(context.commands(), chunk.entity(row), false);
            }
        }
    }

    private UnaryOperator<JobHandle> fire(SystemContext context) {
        BulletPool pool = new BulletPool(world);
        // All threads record in one buffer. It is played back after this system's slot, in the order of a serial run.
        ParallelJob volley = (from, to) -> {
            for (int i = from; i < to; i++) {
                shoot(squad.guns[i], pool.take(i, context.commands()), context.commands());
            }
        };
        return dependency -> {
            if (!clicked.getAndSet(false)) {
                return dependency;
            }
            pool.list();
            return context.jobs().scheduleParallel(squad.guns.length, volley, dependency);
        };
    }

    private void shoot(long gun, long bullet, CommandBuffer shots) {
        // These two walk up the bones, so they see this tick's animation. The world matrix is a tick old.
        TransformCommands.setPosition(shots, bullet, transforms.worldPosition(gun, scratch.get().at));
        Vector3f velocity = transforms.directionToWorld(gun, MUZZLE_VELOCITY, scratch.get().way);
        for (int axis = 0; axis < 3; axis++) {
            shots.setFloat(bullet, VELOCITY, axis, velocity.get(axis));
        }
    }

    @Override
    public void close() {
        loop.close();
    }
}
