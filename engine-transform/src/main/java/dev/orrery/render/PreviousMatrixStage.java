package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.internal.draw.Instances;
import dev.orrery.render.internal.draw.MatrixHistory;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.graph.TransformGraph;
import org.joml.Vector3dc;

/** The stage of {@link PreviousMatrixSystem}. What moves is written twice: in its frame, and at rest in the next. */
final class PreviousMatrixStage extends CarryingStage {
    /** What lists carry the matrices under. */
    static final Object KEY = PreviousMatrixStage.class;

    private static final JobOptions CHUNKS = RenderState.jobsNamed("previous matrices chunks");

    private final MatrixHistory history = new MatrixHistory();
    private final Teleports teleports;
    private final Vector3dc origin;
    private final Query changed;
    private final ChunkVisitor recorder = this::record;
    /** The entities that the last run recorded. */
    private final EntityLog moved = new EntityLog();

    private boolean cameraMoved;

    private PreviousMatrixStage(World world) {
        super(world, "previous matrices", KEY, DrawList.INSTANCE_FLOATS);
        teleports = new Teleports(world);
        origin = TransformGraph.in(world).origin.ofMatrices;
        changed = world.query()
                .all(RenderTypes.RENDERABLE)
                .changed(RenderTransform.TYPE)
                .build();
        world.onAdd(RenderTypes.RENDERABLE, this::forget);
        world.onRestore(RenderTypes.RENDERABLE, entity -> {}, this::forget);
        RenderState.of(world).teleports = teleports;
    }

    static PreviousMatrixStage of(World world) {
        return world.service(PreviousMatrixStage.class, PreviousMatrixStage::new);
    }

    private void forget(long entity) {
        history.forget(Entity.index(entity));
    }

    @Override
    boolean mayHaveChanges() {
        world.checkRead(RenderTransform.TYPE);
        world.checkRead(LocalTransform.TYPE);
        world.checkRead(Interpolated.TYPE);
        return changed.mayHaveChanges()
                || !moved.isEmpty()
                || cameraMoved
                || teleports.mayHaveAny()
                || !history.isAt(origin);
    }

    @Override
    void findChanges() {
        history.beginFrame(origin, world.entityIndexLimit());
        teleports.complete();
        for (int i = 0; i < teleports.size(); i++) {
            history.forget(teleports.index(i));
        }
        cameraMoved = false;
        for (int i = 0; i < views.size(); i++) {
            CameraView view = views.get(i);
            cameraMoved |= view.list.advanceViewpoint(history.shift(), teleports.contains(view.camera));
        }
        teleports.clear();
        if (touched.makeRoom(moved.hasOverflowed() ? Integer.MAX_VALUE : moved.size())) {
            for (int i = 0; i < moved.size(); i++) {
                touched.add(moved.get(i));
            }
        }
        moved.reset(longestList());
        visit(CHUNKS, changed, recorder);
    }

    private void record(Chunk chunk, Rows rows) {
        float[] matrices = RenderState.matrices(chunk);
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            history.record(Entity.index(chunk.entity(row)), matrices, row * DrawList.INSTANCE_FLOATS);
        }
        synchronized (this) {
            log(chunk, rows, touched);
            log(chunk, rows, moved);
        }
    }

    @Override
    void write(Instances list, int from, int to, int[] dest) {
        list.matrices.get(from, to, dest);
        for (int instance = from; instance < to; instance++) {
            history.storeIfMoved(
                    Entity.index(list.entities[instance]), dest, (instance - from) * DrawList.INSTANCE_FLOATS);
        }
    }

    @Override
    void trim() {
        super.trim();
        history.trim(world.entityIndexLimit());
        teleports.trim();
        moved.trim();
    }
}
