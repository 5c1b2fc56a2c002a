package dev.orrery.bench;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.Slot;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.DrawList;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.Transforms;
import java.util.SplittableRandom;

/** A scene with the whole chain installed: all of it turns and is drawable, and about a tenth is interpolated. */
final class FullScene implements AutoCloseable {
    final EngineLoop loop;
    final RenderChain chain;
    final Turner animation;
    final DrawList drawList;

    private final OrreryTree tree;
    private final Stamp start = new Stamp(Phase.PRE_RENDER);
    private final Stamp end = new Stamp(Phase.RENDER);

    FullScene(Scene scene, int workers, TransformKernel kernel) {
        tree = new OrreryTree(scene, 0);
        World world = tree.world;
        place(scene);
        Cameras cameras = Cameras.of(world);
        long camera = cameras.create();
        cameras.setPerspective(camera, 1.2f, 16 / 9f, 0.1f, 2000, DepthRange.NEGATIVE_ONE_TO_ONE);
        Transforms.of(world).setPosition(camera, 0, 20, 300);
        drawList = cameras.drawList(camera);

        animation = new Turner(
                Phase.ANIMATION,
                world.query().all(Renderable.TYPE).none(Interpolated.TYPE).build());
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(workers);
        builder.add(animation)
                .add(new Turner(
                        Phase.FIXED_UPDATE, world.query().all(Interpolated.TYPE).build()));
        chain = RenderChain.install(builder.add(start).add(end), kernel);
        loop = builder.build();
    }

    /** Spreads the roots over a plane, or one tree's upper levels, so that the camera sees a part. */
    private void place(Scene scene) {
        SplittableRandom random = new SplittableRandom(3);
        Transforms transforms = Transforms.of(tree.world);
        Renderables renderables = Renderables.of(tree.world);
        int[] roots = scene.roots();
        for (int i = 0; i < scene.size(); i++) {
            float reach = scene.parents[i] < 0
                    ? (roots.length > 1 ? 500 : 0)
                    : roots.length > 1 ? 1 : 1 + 300 / (float) Math.sqrt(i);
            transforms.setPosition(
                    tree.entities[i],
                    random.nextFloat(-1, 1) * reach,
                    random.nextFloat(),
                    random.nextFloat(-1, 1) * reach);
            renderables.add(tree.entities[i], i % 8);
        }
        for (int i = 0; i < roots.length; i += 10) {
            tree.world.add(tree.entities[roots.length > 1 ? roots[i] : 5], Interpolated.TYPE);
        }
    }

    void tick() {
        OrreryTree.tick(loop);
    }

    long preRenderStart() {
        return start.nanos;
    }

    long preRenderEnd() {
        return end.nanos;
    }

    @Override
    public void close() {
        loop.close();
        tree.close();
    }

    /** Gives every entity of a query a slightly different turn about Y in each run. */
    static final class Turner implements EngineSystem {
        private final Phase phase;
        private final Query query;
        private final ChunkVisitor visitor = this::turn;
        private float sine;
        private float cosine = 1;

        Turner(Phase phase, Query query) {
            this.phase = phase;
            this.query = query;
        }

        @Override
        public Phase phase() {
            return phase;
        }

        @Override
        public SystemAccess access() {
            return SystemAccess.builder().write(LocalTransform.TYPE).build();
        }

        @Override
        public JobHandle update(SystemContext context, JobHandle dependency) {
            double half = 0.01 * (context.time().tickCount() % 8);
            sine = (float) Math.sin(half);
            cosine = (float) Math.cos(half);
            return query.schedule(context.jobs(), visitor, dependency);
        }

        private void turn(Chunk chunk, Rows rows) {
            LocalTransform poses = chunk.write(LocalTransform.TYPE);
            for (int row = 0; row < chunk.size(); row++) {
                poses.setRotation(row, 0, sine, 0, cosine);
            }
        }
    }

    /** Notes when a phase begins. */
    private static final class Stamp implements EngineSystem {
        private final Phase phase;
        long nanos;

        Stamp(Phase phase) {
            this.phase = phase;
        }

        @Override
        public Phase phase() {
            return phase;
        }

        @Override
        public Slot slot() {
            return Slot.FIRST;
        }

        @Override
        public SystemAccess access() {
            return SystemAccess.NONE;
        }

        @Override
        public JobHandle update(SystemContext context, JobHandle dependency) {
            nanos = System.nanoTime();
            return dependency;
        }
    }
}
