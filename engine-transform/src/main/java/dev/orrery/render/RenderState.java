package dev.orrery.render;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import java.util.ArrayList;
import java.util.Arrays;

/** What this package keeps for one world. The list of cameras changes only with structure. */
final class RenderState {
    private final World world;
    final HiddenSubtrees hidden;
    private final ChunkList chunks;
    private final ArrayList<CameraView> views = new ArrayList<>();
    final BoundsStage bounds;
    final CullingStage culling;
    final InstanceStage instances;

    /** The cameras of {@link #views}, in the same order, which is ascending. */
    private long[] cameras = new long[4];

    private RenderState(World world) {
        this.world = world;
        hidden = new HiddenSubtrees(world);
        chunks = new ChunkList(world);
        bounds = new BoundsStage(world, hidden);
        culling = new CullingStage(world, views, chunks, bounds);
        instances = new InstanceStage(world, views);
        world.query().all(RenderTypes.CAMERA).build().forEach((chunk, rows) -> {
            for (int row = 0; row < chunk.size(); row++) {
                addCamera(chunk.entity(row));
            }
        });
        world.onAdd(RenderTypes.CAMERA, this::addCamera);
        world.onRemove(RenderTypes.CAMERA, this::removeCamera);
    }

    static JobOptions jobsNamed(String name) {
        return JobOptions.named(name).withCategory("render");
    }

    static RenderState of(World world) {
        return world.service(RenderState.class, RenderState::new);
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
            views.add(at, new CameraView(new Visibility(world, chunks, camera), chunks));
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
