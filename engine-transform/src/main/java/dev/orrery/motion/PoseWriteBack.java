package dev.orrery.motion;

import dev.orrery.ecs.World;
import dev.orrery.jobs.Jobs;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a physics engine's world poses to {@link LocalTransform}, in bulk and in any order. Each entity gets the local
 * position and rotation that give it that {@linkplain Transforms#worldPosition world position} and
 * {@linkplain Transforms#worldRotation rotation} once all are written, even if its ancestors are among them. It keeps its
 * scale, and need not be {@link Interpolated}. A pose that comes out as it was is not written, so a sleeping body does not
 * count as changed. Positions are relative to the {@linkplain dev.orrery.transform.LargeWorld origin}, and a root is anchored as by
 * {@link Transforms#setWorldPosition(long, float, float, float)}.
 *
 * <p>Threads may write different entities at once, while nothing else uses those or writes their ancestors. During a
 * phase that needs write access to {@link LocalTransform#TYPE}. The working memory is the world's, so a steady load
 * allocates nothing, and what an unloaded level needed is given back.
 *
 * <p>These throw {@link IllegalArgumentException} and change nothing: a dead entity, one with no transform, one that is
 * listed twice, NaN, infinity, and a zero quaternion. So does an entity whose parent's world matrix has no inverse, but
 * only after the others are written. A count that is negative or beyond either input throws
 * {@link IndexOutOfBoundsException}, and changes nothing.
 */
public final class PoseWriteBack {
    /** The floats of one world pose: position x y z, rotation x y z w. */
    public static final int FLOATS = Poses.SCALE;

    private final IdleRuns idle;

    /** Creates a writer for a world. */
    public PoseWriteBack(World world) {
        idle = world.service(IdleRuns.class, IdleRuns::new);
    }

    /** Writes the first {@code count} entities' poses, at {@link #FLOATS} each, on the calling thread. */
    public void write(long[] entities, float[] poses, int count) {
        run(entities, poses, count, null);
    }

    /**
     * As {@link #write(long[], float[], int)}, with the workers' help and the same bits. It returns when it is done, and
     * is allowed inside a job too. Its trace category is {@code write-back}.
     */
    public void write(long[] entities, float[] poses, int count, Jobs jobs) {
        run(entities, poses, count, Objects.requireNonNull(jobs, "jobs"));
    }

    /** As {@link #write(long[], float[], int)}, from index zero of a buffer, whose position stays as it is. */
    public void write(long[] entities, FloatBuffer poses, int count) {
        run(entities, poses, count, null);
    }

    /** As {@link #write(long[], float[], int, Jobs)}, from index zero of a buffer, whose position stays as it is. */
    public void write(long[] entities, FloatBuffer poses, int count, Jobs jobs) {
        run(entities, poses, count, Objects.requireNonNull(jobs, "jobs"));
    }

    private void run(long[] entities, float[] poses, int count, @Nullable Jobs jobs) {
        checkCount(entities, poses.length, count);
        WriteBackRun run = idle.take();
        try {
            run.write(entities, poses, count, jobs);
        } finally {
            idle.giveBack(run);
        }
    }

    private void run(long[] entities, FloatBuffer poses, int count, @Nullable Jobs jobs) {
        checkCount(entities, poses.limit(), count);
        WriteBackRun run = idle.take();
        try {
            run.write(entities, run.copy(poses, count), count, jobs);
        } finally {
            idle.giveBack(run);
        }
    }

    private static void checkCount(long[] listed, int floats, int count) {
        if (count < 0 || count > listed.length || count > floats / FLOATS) {
            throw new IndexOutOfBoundsException("Cannot write back " + count + " poses from " + listed.length
                    + " entities and " + floats + " floats. Each pose takes one entity and " + FLOATS + " floats.");
        }
    }

    /** A world's runs that no call is using. */
    private static final class IdleRuns {
        private final World world;
        private final ArrayList<WriteBackRun> runs = new ArrayList<>();

        IdleRuns(World world) {
            this.world = world;
            runs.add(new WriteBackRun(world));
            world.onTrim(this::trim);
        }

        synchronized WriteBackRun take() {
            return runs.isEmpty() ? new WriteBackRun(world) : runs.remove(runs.size() - 1);
        }

        synchronized void giveBack(WriteBackRun run) {
            runs.add(run);
        }

        private synchronized void trim() {
            runs.removeIf(WriteBackRun::isOversized);
        }
    }
}
