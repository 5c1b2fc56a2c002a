package dev.orrery.motion;

import static dev.orrery.motion.PoseWriteBack.FLOATS;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobFailedException;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Jobs;
import dev.orrery.loop.Stage;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.space.Space;
import java.nio.FloatBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Carries out one call of {@link PoseWriteBack} at a time, in working memory that it keeps. */
final class WriteBackRun extends Stage {
    /** What the latest step has done. Nothing is written before the roots, so a refusal up to then changes nothing. */
    private enum Done {
        NOTHING,
        CHECKS,
        LINKS,
        ROOTS,
        WAVE
    }

    private static final int ALWAYS_KEPT = 1024;
    private static final int NONE_REFUSED = Integer.MAX_VALUE;
    private static final long[] NO_ENTITIES = {};
    private static final float[] NO_POSES = {};
    private static final ThreadLocal<WorldPoseWriter> WRITER = ThreadLocal.withInitial(WorldPoseWriter::new);

    private final World world;
    private final TransformGraph graph;
    private final WriteOrder order;
    private final Range checks = this::check;
    private final Range links = this::link;
    private final Range roots = this::writeRoots;
    private final Range wave = this::writeWave;
    private final AtomicInteger firstRefused = new AtomicInteger();

    private long[] entities = NO_ENTITIES;
    private float[] poses = NO_POSES;
    private float[] copied = NO_POSES;
    /** The new world matrices of the listed entities that have a parent, for their descendants. */
    private double[] spaces = {};

    private Done done = Done.NOTHING;
    private int count;
    private int waves;
    private int nextWave;
    private int waveStart;
    private int mostWritten;

    WriteBackRun(World world) {
        super(JobOptions.named("write back").withCategory("write-back"));
        this.world = world;
        order = new WriteOrder(world);
        graph = TransformGraph.in(world);
    }

    /** Returns whether it holds far more than the world's entities, or its calls since the last time, could need. */
    boolean isOversized() {
        int needed = Math.max(mostWritten, world.entityCount());
        mostWritten = 0;
        return Math.max(order.entryCapacity(), copied.length / FLOATS) > ALWAYS_KEPT + 4L * needed
                || order.indexCapacity() > ALWAYS_KEPT + 4L * world.entityIndexLimit();
    }

    float[] copy(FloatBuffer buffer, int entries) {
        if (copied.length < entries * FLOATS) {
            copied = new float[WriteOrder.withSpare(entries) * FLOATS];
        }
        buffer.get(0, copied, 0, entries * FLOATS);
        return copied;
    }

    void write(long[] listed, float[] worldPoses, int entries, @Nullable Jobs jobs) {
        world.checkWrite(LocalTransform.TYPE);
        mostWritten = Math.max(mostWritten, entries);
        entities = listed;
        poses = worldPoses;
        count = entries;
        try {
            if (jobs == null) {
                run();
            } else {
                run(jobs);
            }
        } catch (JobFailedException refused) {
            // One thread names the first bad entry, whichever the workers met.
            if (done == Done.CHECKS || done == Done.LINKS) {
                run();
            }
            throw refused;
        } finally {
            entities = NO_ENTITIES;
            poses = NO_POSES;
            done = Done.NOTHING;
        }
    }

    @Override
    protected boolean begin() {
        done = Done.NOTHING;
        order.begin(count);
        return count > 0;
    }

    @Override
    protected boolean step(int index) {
        return switch (done) {
            case NOTHING -> take(Done.CHECKS, count, checks);
            case CHECKS -> order.grow() ? take(Done.CHECKS, count, checks) : take(Done.LINKS, count, links);
            case LINKS -> take(Done.ROOTS, count, roots);
            case ROOTS -> order.hasChildren() && startWaves();
            case WAVE -> continueWaves();
        };
    }

    private boolean take(Done step, int length, Range job) {
        done = step;
        share(options, length, length, job);
        return true;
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

    private boolean startWaves() {
        if (spaces.length < count * Space.DOUBLES) {
            spaces = new double[WriteOrder.withSpare(count) * Space.DOUBLES];
        }
        firstRefused.set(NONE_REFUSED);
        waves = order.sort(entities);
        nextWave = 0;
        return continueWaves();
    }

    private boolean continueWaves() {
        if (nextWave < waves) {
            waveStart = order.waveStart(nextWave++);
            return take(Done.WAVE, order.waveStart(nextWave) - waveStart, wave);
        }
        writeBelowComputed(order.waveStart(waves), order.waveStart(waves + 1));
        if (firstRefused.get() != NONE_REFUSED) {
            throw new IllegalArgumentException("Cannot write back " + Entity.toString(entities[firstRefused.get()])
                    + ", because its parent's world matrix is singular. Give its ancestors a scale that is not zero.");
        }
        return false;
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
