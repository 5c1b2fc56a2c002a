package dev.orrery.spatial;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.render.Renderable;
import dev.orrery.render.internal.index.BoxTree;
import dev.orrery.render.internal.index.OwnBox;
import dev.orrery.render.internal.index.Search;
import dev.orrery.render.internal.index.Searchable;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.WorldTransform;
import dev.orrery.transform.internal.graph.Origin;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.Arrays;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One world's boxes under their world matrices, and the stage that brings them up to date. The tree holds copies, so that
 * searches read no component, and systems can write those meanwhile.
 */
final class SimulatedBoxes extends Stage implements Searchable {
    private static final float[] IDENTITY = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

    final SpatialQueries queries = new SpatialQueries(this);

    private final World world;
    private final Transforms transforms;
    private final Origin origin;
    private final BoxTree tree = new BoxTree();
    /** What the boxes are relative to. The world's origin may have moved since. */
    private final Vector3d treeOrigin = new Vector3d();

    private final Query volumes;
    private final Query renderables;
    private final ChunkVisitor visitor = this::take;
    private final OwnBox own = new OwnBox();
    private final Matrix4x3f fresh = new Matrix4x3f();
    private final float[] freshFloats = new float[WorldTransform.FLOATS];

    /** Whether the update under way comes straight after a transform pass. */
    private boolean afterPass;

    private SimulatedBoxes(World world) {
        super(JobOptions.named("spatial index").withCategory("spatial"));
        this.world = world;
        transforms = Transforms.of(world);
        origin = TransformGraph.in(world).origin;
        volumes = world.query().changed(WorldTransform.TYPE, VolumeColumn.TYPE).build();
        renderables = world.query()
                .changed(WorldTransform.TYPE, Renderable.TYPE)
                .none(VolumeColumn.TYPE)
                .build();
        world.onRemove(VolumeColumn.TYPE, tree::remove);
        world.onRemove(Renderable.TYPE, entity -> {
            if (!world.has(entity, VolumeColumn.TYPE)) {
                tree.remove(entity);
            }
        });
        world.onAdd(Disabled.TYPE, tree::remove);
        // An entity that stays has left its row, and so is taken in again with whatever box it has then.
        world.onRestore(VolumeColumn.TYPE, tree::remove, entity -> {});
        world.onRestore(Renderable.TYPE, tree::remove, entity -> {});
        world.onRestore(Disabled.TYPE, entity -> {}, tree::remove);
        world.onTrim(() -> tree.trim(world.entityIndexLimit()));
    }

    static SimulatedBoxes of(World world) {
        return world.service(SimulatedBoxes.class, SimulatedBoxes::new);
    }

    @Override
    protected boolean begin() {
        world.checkWrite(SpatialQueries.RESOURCE);
        return isDue(volumes) || isDue(renderables);
    }

    @Override
    protected boolean step(int index) {
        update(true);
        return false;
    }

    @Override
    public void begin(Vector3d shift) {
        world.checkRead(SpatialQueries.RESOURCE);
        if (world.mayWrite(SpatialQueries.RESOURCE)) {
            catchUp();
            origin.position.sub(treeOrigin, shift);
        } else {
            originOfCaller().sub(treeOrigin, shift);
        }
    }

    /** The origin may jump amid a phase. A system's points go by what it may read, which also orders it against the jump. */
    private Vector3dc originOfCaller() {
        if (origin.followed == Entity.NONE) {
            return origin.announced;
        }
        if (world.mayRead(LocalTransform.TYPE)) {
            return origin.position;
        }
        return world.mayRead(WorldTransform.TYPE) ? origin.ofMatrices : origin.announced;
    }

    @Override
    public void accept(Search search) {
        tree.accept(search);
    }

    /** Where no system has run for the caller. Of threads that ask at once, the first updates and the others wait. */
    private synchronized void catchUp() {
        if (isDue(volumes) || isDue(renderables)) {
            update(false);
        }
    }

    @Override
    public void ownBox(long entity, OwnBox dest) {
        tree.ownBox(entity, dest);
    }

    private static boolean isDue(Query query) {
        return !query.isEmpty() && query.mayHaveChanges();
    }

    private void update(boolean passHasRun) {
        afterPass = passHasRun;
        treeOrigin.set(origin.ofMatrices);
        try {
            volumes.forEach(visitor);
            renderables.forEach(visitor);
        } finally {
            tree.commit();
        }
    }

    private void take(Chunk chunk, Rows rows) {
        float[] matrices = Raw.floats(chunk.read(WorldTransform.TYPE));
        if (chunk.has(VolumeColumn.TYPE)) {
            VolumeColumn column = chunk.read(VolumeColumn.TYPE);
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                column.min(row, own.min);
                column.max(row, own.max);
                put(chunk.entity(row), column.layers(row), matrices, row * Raw.MATRIX);
            }
        } else {
            Renderable column = chunk.read(Renderable.TYPE);
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                column.boundsMin(row, own.min);
                column.boundsMax(row, own.max);
                put(chunk.entity(row), column.layers(row), matrices, row * Raw.MATRIX);
            }
        }
    }

    private void put(long entity, int layers, float[] matrices, int at) {
        if (!afterPass && Arrays.equals(matrices, at, at + Raw.MATRIX, IDENTITY, 0, Raw.MATRIX)) {
            // No pass may have seen the entity yet, and it must not be found at the origin for that.
            Raw.store(transforms.freshWorldMatrix(entity, fresh), freshFloats, 0);
            for (int axis = 0; axis < 3; axis++) {
                freshFloats[9 + axis] =
                        Anchors.relative(freshFloats[9 + axis], origin.position.get(axis), treeOrigin.get(axis));
            }
            tree.put(entity, own, layers, freshFloats, 0);
        } else {
            tree.put(entity, own, layers, matrices, at);
        }
    }
}
