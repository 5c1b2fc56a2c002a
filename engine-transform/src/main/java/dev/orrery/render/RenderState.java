package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.render.internal.index.SpatialIndex;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What this package keeps for one world. The list of cameras changes only with structure. */
final class RenderState implements SpatialIndex.Chunks {
    private final World world;
    final HiddenSubtrees hidden;
    final SpatialIndex index = new SpatialIndex(this);
    /** The renderables that have changed or gone since the last culling. */
    private final EntityLog log = new EntityLog();

    final ArrayList<CameraView> views = new ArrayList<>();
    final BoundsStage bounds;
    final CullingStage culling;
    final InstanceStage instances;

    /** Null until a {@link PreviousMatrixSystem} meets the world. */
    volatile @Nullable Teleports teleports;

    /** The cameras of {@link #views}, in the same order, which is ascending. */
    private long[] cameras = new long[4];

    private RenderState(World world) {
        this.world = world;
        world.service(SpatialIndex.class, unused -> index);
        hidden = new HiddenSubtrees(world);
        bounds = new BoundsStage(world, hidden, index, log);
        culling = new CullingStage(world, views, index, log);
        instances = new InstanceStage(world, views, index, log);
        world.query().includingDisabled().all(RenderTypes.CAMERA).build().forEach((chunk, rows) -> {
            for (int row = 0; row < chunk.size(); row++) {
                addCamera(chunk.entity(row));
            }
        });
        world.onAdd(RenderTypes.CAMERA, this::addCamera);
        world.onRemove(RenderTypes.CAMERA, this::removeCamera);
        world.onRemove(RenderTypes.RENDERABLE, this::removeRenderable);
        world.onRestore(RenderTypes.CAMERA, this::removeCamera, this::addCamera);
        world.onRestore(RenderTypes.RENDERABLE, this::removeRenderable, entity -> {});
        world.onTrim(this::trim);
    }

    static JobOptions jobsNamed(String name) {
        return JobOptions.named(name).withCategory("render");
    }

    static RenderState of(World world) {
        return world.service(RenderState.class, RenderState::new);
    }

    static float[] matrices(Chunk chunk) {
        return Raw.floats(chunk.read(RenderTransform.TYPE));
    }

    static boolean isRenderable(World world, long entity) {
        return world.isAlive(entity) && world.has(entity, RenderTypes.RENDERABLE);
    }

    @Override
    public float[] matricesAround(long entity) {
        return matrices(world.chunkOf(entity));
    }

    @Override
    public int[] meshesAround(long entity) {
        return world.read(entity, RenderTypes.RENDERABLE).meshes;
    }

    CameraView viewOf(long camera) {
        int at = find(camera);
        if (at < 0) {
            throw new IllegalArgumentException(
                    world.has(camera, RenderTypes.CAMERA)
                            ? "The camera on " + Entity.toString(camera) + " is being added or removed."
                            : "There is no Camera on " + Entity.toString(camera) + ". Add Cameras.TYPE to it first.");
        }
        return views.get(at);
    }

    private void removeRenderable(long entity) {
        index.remove(entity);
        log.add(entity);
    }

    private void trim() {
        index.trim(world.entityIndexLimit());
        log.trim();
        bounds.trim();
        culling.trim();
        instances.trim();
        for (int i = 0; i < views.size(); i++) {
            views.get(i).trim(world, index);
        }
    }

    private int find(long camera) {
        return Arrays.binarySearch(cameras, 0, views.size(), camera);
    }

    private void addCamera(long camera) {
        int at = -find(camera) - 1;
        if (at >= 0) {
            if (views.size() == cameras.length) {
                cameras = Arrays.copyOf(cameras, 2 * cameras.length);
            }
            System.arraycopy(cameras, at, cameras, at + 1, views.size() - at);
            cameras[at] = camera;
            views.add(at, new CameraView(world, camera));
        }
    }

    private void removeCamera(long camera) {
        int at = find(camera);
        if (at >= 0) {
            views.remove(at);
            System.arraycopy(cameras, at + 1, cameras, at, views.size() - at);
        }
    }
}
