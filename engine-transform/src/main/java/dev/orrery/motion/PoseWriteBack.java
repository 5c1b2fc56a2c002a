package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.Stage;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.space.Space;
import java.nio.FloatBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Writes a physics engine's world poses to {@link LocalTransform}, in bulk and in any order. Each entity gets the local
 * position and rotation that give it that {@linkplain Transforms#worldPosition world position} and
 * {@linkplain Transforms#worldRotation rotation} once all are written, even if its ancestors are among them. It keeps its
 * scale, and need not be {@link Interpolated}. A pose that comes out as it was is not written, so a sleeping body does not
 * count as changed. Positions are relative to the {@linkplain dev.orrery.transform.LargeWorld origin}, and a root is anchored as by
 * {@link Transforms#setWorldPosition(long, float, float, float)}.
 *
 * <p>Keep one and reuse it: it holds working memory, and then allocates nothing. It is for one call at a time, while
 * nothing else uses these entities or writes their ancestors. During a phase it needs write access to
 * {@link LocalTransform#TYPE}.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one with no transform, one that is
 * listed twice, NaN, infinity, and a zero quaternion. So does an entity whose parent's world matrix has no inverse, but
 * only after the others are written. A count that is negative or beyond either input throws
 * {@link IndexOutOfBoundsException}, and changes nothing.
 */
public final class PoseWriteBack {
    /** The floats of one world pose: position x y z, rotation x y z w. */
    public static final int FLOATS = Poses.SCALE;

    /** Sharing the work measured no faster up to about this many bodies, and a quarter faster for twice as many. */
    private static final int FEWEST_PARALLEL = 2048;

    private static final int NONE_REFUSED = Integer.MAX_VALUE;
    private static final long[] NO_ENTITIES = {};
    private static final float[] NO_POSES = {};
    private static final JobOptions OPTIONS = JobOptions.named("write back").withCategory("write-back");
    private static final ThreadLocal<WorldPoseWriter> WRITER = ThreadLocal.withInitial(WorldPoseWriter::new);

    private final World world;
    private final TransformGraph graph;
    private final WriteOrder order;
    private final Stage.Range checks = this::check;
    private final Stage.Range links = this::link;
    private final Stage.Range roots = this::writeRoots;
    private final Stage.Range wave = this::writeWave;
    private final AtomicInteger firstRefused = new AtomicInteger();

    private long[] entities = NO_ENTITIES;
    private float[] poses = NO_POSES;
    private float[] copied = NO_POSES;
    /** The new world matrices of the listed entities that have a parent, for their descendants. */
    private double[] spaces = {};

    private int waveStart;

    /** Creates a writer for a world. Any thread may use it, one at a time. */
    public PoseWriteBack(World world) {
        this.world = world;
        order = new WriteOrder(world);
        graph = TransformGraph.in(world);
    }

    /** Writes the first {@code count} entities' poses, at {@link #FLOATS} each, on the calling thread. */
    public void write(long[] entities, float[] poses, int count) {
        checkCount(entities, poses.length, count);
        run(entities, poses, count, null);
    }

    /**
     * As {@link #write(long[], float[], int)}, with the workers' help and the same bits. It returns when it is done, and
     * is allowed inside a job too. Its trace category is {@code write-back}.
     */
    public void write(long[] entities, float[] poses, int count, Jobs jobs) {
        checkCount(entities, poses.length, count);
        run(entities, poses, count, Objects.requireNonNull(jobs, "jobs"));
    }

    /** As {@link #write(long[], float[], int)}, from index zero of a buffer, whose position stays as it is. */
    public void write(long[] entities, FloatBuffer poses, int count) {
        write(entities, copy(entities, poses, count), count);
    }

    /** As {@link #write(long[], float[], int, Jobs)}, from index zero of a buffer, whose position stays as it is. */
    public void write(long[] entities, FloatBuffer poses, int count, Jobs jobs) {
        write(entities, copy(entities, poses, count), count, jobs);
    }

    private float[] copy(long[] listed, FloatBuffer buffer, int count) {
        checkCount(listed, buffer.limit(), count);
        if (copied.length < count * FLOATS) {
            copied = new float[WriteOrder.withSpare(count) * FLOATS];
        }
        buffer.get(0, copied, 0, count * FLOATS);
        return copied;
    }

    private static void checkCount(long[] listed, int floats, int count) {
        if (count < 0 || count > listed.length || count > floats / FLOATS) {
            throw new IndexOutOfBoundsException("Cannot write back " + count + " poses from " + listed.length
                    + " entities and " + floats + " floats. Each pose takes one entity and " + FLOATS + " floats.");
        }
    }

    private void run(long[] listed, float[] worldPoses, int count, @Nullable Jobs jobs) {
        world.checkWrite(LocalTransform.TYPE);
        entities = listed;
        poses = worldPoses;
        try {
            plan(count, jobs);
            loop(jobs, count, roots);
            if (order.hasChildren()) {
                writeChildren(count, jobs);
            }
        } finally {
            entities = NO_ENTITIES;
            poses = NO_POSES;
        }
    }

    /** Makes every check that can be made before writing. */
    private void plan(int count, @Nullable Jobs jobs) {
        order.begin(count);
        try {
            do {
                loop(jobs, count, checks);
            } while (order.grow());
            loop(jobs, count, links);
        } catch (JobFailedException refused) {
            // One thread names the first bad entry, whichever the workers met.
            if (jobs != null) {
                plan(count, null);
            }
            throw refused;
        }
    }

    private static void loop(@Nullable Jobs jobs, int length, Stage.Range job) {
        if (jobs != null && length >= FEWEST_PARALLEL) {
            jobs.parallelFor(OPTIONS, length, job);
        } else {
            job.run(0, length);
        }
    }

    private void check(int from, int to) {
        Chunk checked = null;
        for (int i = from; i < to; i++) {
            Chunk chunk = world.chunkOf(entities[i]);
            if (chunk != checked) {
                world.write(entities[i], LocalTransform.TYPE);
                checked = chunk;
            }
            Poses.check(entities[i], poses, i * FLOATS);
            order.list(entities[i], i);
        }
    }

    private void link(int from, int to) {
        for (int i = from; i < to; i++) {
            order.link(entities, i);
        }
    }

    private void writeRoots(int from, int to) {
        WorldPoseWriter writer = WRITER.get();
        Chunk open = null;
        LocalTransform local = null;
        for (int i = from; i < to; i++) {
            if (order.isRoot(i)) {
                Chunk chunk = world.chunkOf(entities[i]);
                if (local == null || chunk != open) {
                    local = chunk.write(LocalTransform.TYPE);
                    open = chunk;
                }
                writer.setRootIfDifferent(local, world.rowOf(entities[i]), graph.origin.position, poses, i * FLOATS);
            }
        }
    }

    private void writeChildren(int count, @Nullable Jobs jobs) {
        if (spaces.length < count * Space.DOUBLES) {
            spaces = new double[WriteOrder.withSpare(count) * Space.DOUBLES];
        }
        firstRefused.set(NONE_REFUSED);
        int waves = order.sort(entities);
        for (int i = 0; i < waves; i++) {
            waveStart = order.waveStart(i);
            loop(jobs, order.waveStart(i + 1) - waveStart, wave);
        }
        writeBelowComputed(order.waveStart(waves), order.waveStart(waves + 1));
        if (firstRefused.get() != NONE_REFUSED) {
            throw new IllegalArgumentException("Cannot write back " + Entity.toString(entities[firstRefused.get()])
                    + ", because its parent's world matrix is singular. Give its ancestors a scale that is not zero.");
        }
    }

    /** A wave reads only the poses of unlisted entities and of earlier waves, so its threads share no write. */
    private void writeWave(int from, int to) {
        WorldPoseWriter writer = WRITER.get();
        for (int at = waveStart + from; at < waveStart + to; at++) {
            int i = order.sorted(at);
            int ancestor = order.ancestor(i);
            long known = ancestor >= 0 && !order.isRoot(ancestor) ? entities[ancestor] : Entity.NONE;
            Space parent = writer.parent.reset();
            for (long above = graph.parentOf(entities[i]); above != known; above = graph.parentOf(above)) {
                parent.putUnder(writer.fresh.localSpace(graph, above, graph.origin.position, writer.other));
            }
            if (known != Entity.NONE) {
                parent.putUnder(writer.other.set(spaces, ancestor * Space.DOUBLES));
            }
            writeUnderParent(writer, i);
            writer.other
                    .set(writer.fresh.computeLocal(graph, entities[i]))
                    .putUnder(parent)
                    .store(spaces, i * Space.DOUBLES);
        }
    }

    /**
     * A computed ancestor may follow any listed entity. Dependencies have no cycle, so each round settles at least one
     * more of these, and a round that changes nothing has settled all.
     */
    private void writeBelowComputed(int from, int to) {
        WorldPoseWriter writer = WRITER.get();
        int refusedBefore = firstRefused.get();
        boolean changed = true;
        for (int round = from; changed && round < to; round++) {
            changed = false;
            firstRefused.set(refusedBefore);
            for (int at = from; at < to; at++) {
                int i = order.sorted(at);
                writer.parent.set(writer.fresh.compute(graph, graph.parentOf(entities[i])));
                changed |= writeUnderParent(writer, i);
            }
        }
    }

    private boolean writeUnderParent(WorldPoseWriter writer, int i) {
        if (!writer.convert(poses, i * FLOATS)) {
            firstRefused.accumulateAndGet(i, Math::min);
            return false;
        }
        LocalTransform local = world.write(entities[i], LocalTransform.TYPE);
        return writer.setIfDifferent(local, world.rowOf(entities[i]), writer.converted, 0);
    }
}
