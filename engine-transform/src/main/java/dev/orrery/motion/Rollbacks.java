package dev.orrery.motion;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.SnapshotPart;
import dev.orrery.ecs.World;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.internal.kernel.Anchors;
import java.util.ArrayList;
import org.joml.Vector3d;

/**
 * Keeps {@link Smoothed} bodies where they are drawn through a rollback. It notes their predicted poses before a restore, and
 * makes errors of the differences when time next goes forward or a frame is drawn. It also takes back the number
 * of the step, by which the bodies' histories go.
 */
final class Rollbacks implements SnapshotPart<Rollbacks.Clock> {
    /** Whether the step under way is a replayed one. */
    boolean replaying;

    private final World world;
    private final Bodies bodies;
    private final Query smoothed;
    private final ChunkVisitor holder = this::hold;
    private final ArrayList<Prediction> predictions = new ArrayList<>();
    private final float[] pose = new float[Poses.FLOATS];
    private final float[] turnBack = new float[4];
    private final Vector3d anchorShift = new Vector3d();
    private int count;

    Rollbacks(World world, Bodies bodies) {
        this.world = world;
        this.bodies = bodies;
        smoothed = world.query().all(Smoothed.TYPE).build();
        world.addSnapshotPart(this);
        world.onTrim(this::trim);
    }

    @Override
    public Clock newState() {
        return new Clock();
    }

    @Override
    public void save(Clock into) {
        into.step = bodies.step;
        into.inStep = bodies.inStep;
    }

    /** Of several restores in a row, the first has the poses that were drawn. */
    @Override
    public void beforeRestore() {
        if (count == 0) {
            smoothed.forEach(holder);
        }
    }

    @Override
    public void restore(Clock from) {
        // A step that the snapshot was taken in has not ended, and one that is under way now goes on as the next.
        bodies.step = from.step - (from.inStep ? 1 : 0) + (bodies.inStep ? 1 : 0);
        bodies.markStale();
    }

    private void hold(Chunk chunk, Rows rows) {
        LocalTransform local = chunk.read(LocalTransform.TYPE);
        Smoothed errors = chunk.read(Smoothed.TYPE);
        for (int row = 0; row < chunk.size(); row++) {
            if (count == predictions.size()) {
                predictions.add(new Prediction());
            }
            Prediction prediction = predictions.get(count++);
            prediction.entity = chunk.entity(row);
            prediction.parent = bodies.graph.parentOf(prediction.entity);
            local.get(row, 1, prediction.pose, 0);
            Anchors.get(local, row, prediction.anchor);
            errors.getError(row, prediction.error);
        }
    }

    /** The caller has {@link Recording#ACCESS}. */
    void absorb() {
        for (int i = 0; i < count; i++) {
            Prediction prediction = predictions.get(i);
            if (world.isAlive(prediction.entity) && world.has(prediction.entity, Smoothed.TYPE)) {
                absorb(prediction, prediction.entity);
            }
        }
        count = 0;
    }

    private void absorb(Prediction prediction, long entity) {
        int row = world.rowOf(entity);
        LocalTransform local = world.read(entity, LocalTransform.TYPE);
        Smoothed errors = world.write(entity, Smoothed.TYPE);
        local.get(row, 1, pose, 0);
        Anchors.get(local, row, anchorShift).sub(prediction.anchor);
        boolean changed = errors.setError(row, prediction.error);
        if (bodies.graph.parentOf(entity) != prediction.parent) {
            errors.dropError(row);
            changed = true;
        } else if (!Poses.same(pose, 0, prediction.pose, 0, Poses.SCALE) || !Anchors.isZero(anchorShift)) {
            Poses.invert(pose, Poses.ROTATION, turnBack, 0);
            Poses.multiply(prediction.pose, Poses.ROTATION, turnBack, 0, turnBack, 0);
            if (!errors.addError(row, prediction.pose, pose, anchorShift, turnBack)) {
                errors.dropError(row);
            }
            changed = true;
        }
        if (changed) {
            world.write(entity, StalePoses.TYPE).mark(row);
            bodies.markStale();
        }
    }

    private void trim() {
        if (count == 0 && !predictions.isEmpty() && predictions.size() > 4L * smoothed.entityCount()) {
            predictions.clear();
            predictions.trimToSize();
        }
    }

    static final class Clock {
        long step = 1;
        boolean inStep;
    }

    private static final class Prediction {
        final float[] pose = new float[Poses.FLOATS];
        final float[] error = new float[Poses.SCALE];
        final Vector3d anchor = new Vector3d();
        long entity;
        long parent;
    }
}
