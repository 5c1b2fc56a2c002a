package dev.orrery.rollback;

import dev.orrery.animation.*;
import dev.orrery.ecs.*;
import dev.orrery.loop.*;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.*;
import dev.orrery.spatial.*;
import dev.orrery.transform.*;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.*;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/** A game of random edits, which depend on the seed, the step, the input and the order of rows. */
final class RandomGame implements AutoCloseable {
    static final long STEP = 20_000_000;

    private static final ComponentType<Column> THING = ComponentType.tag("Thing");
    private static final ComponentType<Column> MARKED = ComponentType.tag("Marked");
    private static final ComponentType<Odometer> ODOMETER =
            ComponentType.of("Odometer", Odometer::new).requiring(LocalTransform.TYPE);
    private static final TransformFunction CHASE =
            (matrix, references) -> matrix.translateLocal((references.get(0).m30() - matrix.m30()) / 2, 0, 0);
    private static final ComponentType<Column> CROWD = ComponentType.tag("Crowd");
    private static final ComponentType<IntColumn> TINT =
            ComponentType.ints("Tint", 1).asCosmetic();
    private static final ClipSet CLIPS = ClipSet.of(reach("Near", 2), reach("Far", -9));

    final World world = new World();
    final EngineLoop loop;
    /** Zero is the true input. Any other is a wrong prediction. */
    int input;
    /** Runs in each step, before the game's systems. */
    Runnable beforeStep = () -> {};
    /** Runs in the middle of each step's edits. */
    Runnable midStep = () -> {};

    private final Transforms transforms = Transforms.of(world);
    private final Hierarchy hierarchy = Hierarchy.of(world);
    private final Query things = world.query().all(THING).includingDisabled().build();
    private final Query everything = world.query().includingDisabled().build();
    private final long camera;
    private final Hits hits = new Hits();
    /** What a query found as the step began. It goes back into the game. */
    private int nearby;

    /** A crowd is enough moving rows for the stages to share their work. */
    RandomGame(long seed, int workers, int crowd) {
        for (int i = 0; i < crowd; i++) {
            long walker = world.create(CROWD, Renderable.TYPE);
            transforms.setPosition(walker, i % 64 - 32, i / 64 - 32, -200);
            world.add(transforms.create(walker), ODOMETER);
        }
        camera = Cameras.of(world).create();
        Cameras.of(world).setPerspective(camera, 1, 1, 1, 500, DepthRange.NEGATIVE_ONE_TO_ONE);
        transforms.setPosition(camera, 0, 0, 60);
        Query meters = world.query().all(ODOMETER).build();
        SystemAccess measuring =
                SystemAccess.builder().read(WorldTransform.TYPE).write(ODOMETER).build();
        EngineSystem measure = EngineSystem.of(
                "Measure",
                Phase.FIXED_UPDATE,
                measuring,
                (context, dependency) -> meters.schedule(context.jobs(), this::measure, dependency));
        EngineSystem begin =
                EngineSystem.of("Begin", Phase.FIXED_UPDATE, SystemAccess.EXCLUSIVE, (context, dependency) -> {
                    beforeStep.run();
                    nearby = SpatialQueries.of(world).overlapSphere(new Vector3f(), 20, -1, hits);
                    return dependency;
                });
        Query walkers = world.query().all(CROWD).build();
        SystemAccess walking = SystemAccess.builder().write(LocalTransform.TYPE).build();
        EngineSystem walk = EngineSystem.of(
                "Walk",
                Phase.FIXED_UPDATE,
                walking,
                (context, dependency) ->
                        walkers.schedule(context.jobs(), (chunk, rows) -> walk(chunk, context), dependency));
        EngineSystem edit =
                EngineSystem.of("Edit", Phase.FIXED_UPDATE, SystemAccess.EXCLUSIVE, (context, dependency) -> {
                    Random random = new Random(
                            new SplittableRandom(seed << 32 | context.time().stepCount() << 8 | input).nextLong());
                    edit(random);
                    midStep.run();
                    edit(random);
                    return dependency;
                });
        EngineLoop.Builder builder = EngineLoop.builder()
                .world(world)
                .workers(workers)
                .fixedRate(50)
                .add(begin)
                .add(measure)
                .add(walk)
                .add(edit)
                .order(begin, measure)
                .order(measure, walk)
                .order(walk, edit);
        AnimationChain animation = AnimationChain.install(builder, RenderChain.install(builder), Phase.FIXED_UPDATE);
        loop = builder.order(edit, animation.animation())
                .add(InstanceValueSystem.ofInts(TINT, -1))
                .build();
    }

    private static Clip reach(String name, float x) {
        return Clip.builder(name)
                .position("Hand", Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 0, 0, x, 0, 0})
                .build();
    }

    /** Each chunk's job also replaces one walker, by commands. */
    private void walk(Chunk chunk, SystemContext context) {
        Vector3f position = new Vector3f();
        for (int row = 0; row < chunk.size(); row++) {
            long walker = chunk.entity(row);
            transforms.setPosition(walker, transforms.position(walker, position).add(0.01f * (1 + input), 0, 0));
        }
        context.commands().destroy(chunk.entity((int) (context.time().stepCount() + input) % chunk.size()));
        context.commands().create(CROWD, Renderable.TYPE);
    }

    private void measure(Chunk chunk, Rows rows) {
        Matrix4x3f matrix = new Matrix4x3f();
        for (int row = 0; row < chunk.size(); row++) {
            chunk.write(ODOMETER)
                    .add(row, transforms.worldMatrix(chunk.entity(row), matrix).m30());
        }
    }

    private static List<Long> rowsOf(Query query) {
        List<Long> all = new ArrayList<>();
        query.forEach((chunk, rows) -> {
            for (int row = 0; row < chunk.size(); row++) {
                all.add(chunk.entity(row));
            }
        });
        return all;
    }

    void edit(Random random) {
        List<Long> all = rowsOf(things);
        int burst = random.nextInt(60);
        if (burst == 0 && all.size() < 1000) {
            for (int i = 0; i < 2300; i++) {
                world.create(THING);
            }
        } else if (burst < 15) {
            all.stream()
                    .filter(each -> !world.has(each, LocalTransform.TYPE) && random.nextInt(9) > 0)
                    .forEach(world::destroy);
        }
        all.removeIf(
                each -> !world.isAlive(each) || (!world.has(each, LocalTransform.TYPE) && random.nextInt(200) > 0));
        for (int i = 0; i < 14; i++) {
            if (all.isEmpty() || random.nextInt(5) == 0) {
                long fresh = world.create(THING, Renderable.TYPE);
                move(fresh, random);
                all.add(fresh);
            }
            long a = all.get(random.nextInt(all.size()));
            long b = all.get(random.nextInt(all.size()));
            try {
                if (world.isAlive(a) && world.isAlive(b)) {
                    edit(a, b, random);
                }
            } catch (IllegalArgumentException refused) {
                if (!refused.getMessage().matches(".*(depend|requires it).*")) {
                    throw refused;
                }
            }
        }
    }

    private void edit(long a, long b, Random random) {
        world.add(a, LocalTransform.TYPE);
        switch (random.nextInt(36)) {
            case 0 -> world.destroy(a);
            case 1 -> toggle(a, MARKED);
            case 2, 3 -> hierarchy.setParent(a, b);
            case 4 -> hierarchy.setParent(a, b, 0);
            case 5 -> hierarchy.setParent(a, Entity.NONE);
            case 6 -> ComputedTransforms.of(world).set(a, CHASE, b);
            case 7 -> ComputedTransforms.of(world).clear(a);
            case 8, 9 -> toggle(a, Interpolated.TYPE);
            case 10 -> Disabling.of(world).setEnabled(a, random.nextInt(3) > 0);
            case 11 -> toggle(a, ODOMETER);
            case 12 -> Renderables.of(world).setHidden(a, random.nextInt(3) == 0);
            case 13 -> toggle(a, Volumes.TYPE);
            case 14 -> toggle(a, Renderable.TYPE);
            case 15 -> toggle(a, LocalTransform.TYPE);
            case 16 -> LargeWorld.of(world).setAnchor(hierarchy.root(a), random.nextDouble(), 0, 0);
            case 17 -> LargeWorld.of(world).setOrigin(random.nextInt(2), 0, 0);
            case 18 -> hierarchy.setParentKeepingWorld(a, b);
            case 19 -> hierarchy.duplicate(a);
            case 20 -> ComputedTransforms.of(world).setEveryPass(a, CHASE, b);
            case 21 -> LargeWorld.of(world).follow(a, 16);
            case 22 -> Renderables.of(world).add(a, random.nextInt(3));
            case 23 -> Volumes.of(world).add(a, new Vector3f(-random.nextFloat()), new Vector3f(2), 1);
            case 24, 25 -> animate(a, b, random);
            case 26 -> {
                world.add(a, Interpolated.TYPE);
                Interpolated.teleport(world, a);
            }
            case 27 -> transforms.setPosition(a, nearby, 0, 0);
            // The next step that moves it must not blend from the origin.
            case 28 -> world.create(THING, Interpolated.TYPE, Renderable.TYPE);
            case 29 -> toggle(a, TINT);
            case 30 -> {
                world.add(a, TINT);
                world.setInt(a, TINT, 0, random.nextInt());
            }
            default -> move(a, random);
        }
    }

    private void animate(long entity, long hand, Random random) {
        Animators animators = Animators.of(world);
        if (!world.has(entity, Animators.TYPE)) {
            world.add(hand, LocalTransform.TYPE);
            animators.add(entity, CLIPS, name -> hand);
        }
        animators.crossFade(entity, random.nextBoolean() ? "Near" : "Far", 0.1);
    }

    private void move(long entity, Random random) {
        transforms.setPosition(entity, random.nextFloat(-20, 20), random.nextFloat(-20, 20), random.nextFloat(-20, 20));
        transforms.setRotation(entity, random.nextFloat(), 0, 0, 1);
    }

    private void toggle(long entity, ComponentType<?> type) {
        if (!world.remove(entity, type)) {
            world.add(entity, type);
        }
    }

    /** Returns the digest, and each row in storage order with its links. */
    List<Object> simulation() {
        List<Object> state = new ArrayList<>(List.of(world.digest(), world.entityCount()));
        for (long entity : rowsOf(everything)) {
            state.add(List.of(
                    entity, world.chunkOf(entity).index(), hierarchy.parent(entity), hierarchy.nextSibling(entity)));
        }
        return state;
    }

    /** Returns the matrices, the draw list and the answers to some spatial queries. */
    List<Object> picture() {
        List<Object> state = new ArrayList<>();
        for (long entity : rowsOf(everything)) {
            if (world.has(entity, LocalTransform.TYPE)) {
                state.add(List.of("world", entity, transforms.worldMatrix(entity, new Matrix4x3f())));
                state.add(List.of("render", entity, transforms.renderMatrix(entity, new Matrix4x3f())));
            }
        }
        DrawList list = Cameras.of(world).drawList(camera);
        // A batch has no set order.
        Map<Long, Object> drawn = new TreeMap<>();
        FloatBuffer matrices = list.matrices();
        IntBuffer tints = list.ints(TINT);
        for (int batch = 0; batch < list.batchCount(); batch++) {
            for (int i = list.batchStart(batch); i < list.batchStart(batch) + list.batchSize(batch); i++) {
                float[] matrix = new float[DrawList.INSTANCE_FLOATS];
                matrices.get(i * matrix.length, matrix);
                drawn.put(
                        list.entity(i),
                        List.of(
                                "drawn",
                                list.entity(i),
                                list.batchMesh(batch),
                                tints.get(i),
                                new Matrix4x3f().set(matrix)));
            }
        }
        state.addAll(drawn.values());
        state.add(list.instanceCount());
        for (SpatialQueries space : List.of(SpatialQueries.of(world), SpatialQueries.drawn(world))) {
            space.nearest(new Vector3f(), 10_000, -1, hits);
            for (int i = 0; i < hits.count(); i++) {
                state.add(List.of("near", hits.entity(i), hits.distance(i)));
            }
        }
        return state;
    }

    @Override
    public void close() {
        loop.close();
    }

    /** A user's own column. */
    private static final class Odometer extends Column {
        private double[] sums = {};

        void add(int row, float x) {
            markChanged(row);
            sums[row] += x;
        }

        @Override
        protected void resize(int capacity) {
            sums = Arrays.copyOf(sums, capacity);
        }

        @Override
        protected void copyRow(int row, Column source, int sourceRow) {
            sums[row] = ((Odometer) source).sums[sourceRow];
        }

        @Override
        protected void clearRow(int row) {
            sums[row] = 0;
        }

        @Override
        protected void digest(int row, Digest digest) {
            digest.add(sums[row]);
        }
    }
}
