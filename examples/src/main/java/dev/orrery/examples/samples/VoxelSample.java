package dev.orrery.examples.samples;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobStatus;
import dev.orrery.jobs.Lane;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams a voxel world around a player, under a loop. Chunks are meshed in the background, the nearest first, and
 * cancelled when the player leaves. Their uploads get 2 ms of each frame.
 */
public final class VoxelSample implements AutoCloseable {
    /** Chunks are kept up to this many to each side of the player's. */
    static final int RADIUS = 3;

    private static final JobOptions MESH = JobOptions.named("mesh").withLane(Lane.BACKGROUND);
    private static final JobOptions UPLOAD = JobOptions.named("upload").withLane(Lane.MAIN);

    /** A column of the world, 16 voxels wide and deep. */
    record ChunkKey(int x, int z) {}

    /** Builds a chunk's mesh, on a background thread. */
    interface Mesher {
        int[] mesh(ChunkKey key) throws InterruptedException;
    }

    /** What must happen on the main thread, as OpenGL calls must. */
    interface Gpu {
        void upload(ChunkKey key, int[] faces);

        void free(ChunkKey key);
    }

    /** A chunk in range. The upload depends on the meshing, and so sees its faces. */
    private static final class Chunk {
        volatile boolean started;
        int[] faces = {};
        JobHandle meshed = JobHandle.DONE;
        JobHandle uploaded = JobHandle.DONE;
    }

    private final Map<ChunkKey, Chunk> chunks = new HashMap<>();
    private final JobScheduler jobs;
    private final Mesher mesher;
    private final Gpu gpu;
    private final EngineLoop loop;
    private ChunkKey player = new ChunkKey(0, 0);
    private @Nullable ChunkKey streamedAround;

    /** Create and tick it on the scheduler's main thread. It closes the scheduler. */
    VoxelSample(JobScheduler jobs, Mesher mesher, Gpu gpu) {
        this.jobs = jobs;
        this.mesher = mesher;
        this.gpu = gpu;
        loop = EngineLoop.builder()
                .scheduler(jobs)
                .mainLaneBudget(Duration.ofMillis(2)) // each tick begins with that much of the uploads
                .add(EngineSystem.of("Stream", Phase.UPDATE, SystemAccess.NONE, this::stream))
                .build();
    }

    /** Walks ten chunks east, and waits there until all that is in range has arrived. */
    public static void main(String[] arguments) {
        Map<ChunkKey, Integer> onGpu = new HashMap<>();
        Gpu gpu = new Gpu() {
            @Override
            public void upload(ChunkKey key, int[] faces) {
                onGpu.put(key, faces.length);
            }

            @Override
            public void free(ChunkKey key) {
                onGpu.remove(key);
            }
        };
        try (VoxelSample sample = new VoxelSample(JobScheduler.create(), VoxelTerrain::mesh, gpu)) {
            for (int x = 0; x <= 10; x++) {
                sample.moveTo(new ChunkKey(x, 0));
                sample.tick();
            }
            sample.loop.run(60, () -> !sample.hasArrived());
            int faces = onGpu.values().stream().mapToInt(Integer::intValue).sum();
            System.out.println(onGpu.size() + " chunks with " + faces + " faces");
        }
    }

    void moveTo(ChunkKey key) {
        player = key;
    }

    void tick() {
        loop.tick(1_000_000_000 / 60);
    }

    boolean hasArrived() {
        return chunks.values().stream().allMatch(chunk -> chunk.uploaded.isDone());
    }

    private JobHandle stream(SystemContext context, JobHandle dependency) {
        if (!player.equals(streamedAround)) {
            streamedAround = player;
            streamAroundPlayer();
        }
        return dependency;
    }

    private void streamAroundPlayer() {
        chunks.entrySet().removeIf(entry -> dropIfOutOfRange(entry.getKey(), entry.getValue()));

        List<ChunkKey> inRange = new ArrayList<>();
        for (int x = -RADIUS; x <= RADIUS; x++) {
            for (int z = -RADIUS; z <= RADIUS; z++) {
                inRange.add(new ChunkKey(player.x + x, player.z + z));
            }
        }
        // An idle thread starts the first job at once, so that one too should be the nearest.
        inRange.sort(Comparator.comparingInt(this::squaredDistance));
        for (ChunkKey key : inRange) {
            Chunk chunk = chunks.get(key);
            // A job's priority is fixed, so a chunk that still waits is scheduled again, by its new distance.
            if (chunk == null || !chunk.started) {
                if (chunk != null) {
                    drop(key, chunk);
                }
                chunks.put(key, load(key));
            }
        }
    }

    private Chunk load(ChunkKey key) {
        Chunk chunk = new Chunk();
        int priority = -squaredDistance(key);
        // These jobs outlive the tick, so they go to the scheduler rather than to the system's context.
        chunk.meshed = jobs.schedule(MESH.withPriority(priority), () -> {
            chunk.started = true;
            chunk.faces = mesher.mesh(key);
        });
        chunk.uploaded = jobs.schedule(
                UPLOAD.withPriority(priority),
                () -> {
                    gpu.upload(key, chunk.faces);
                    chunk.faces = new int[0];
                },
                chunk.meshed);
        return chunk;
    }

    private boolean dropIfOutOfRange(ChunkKey key, Chunk chunk) {
        if (Math.abs(key.x - player.x) <= RADIUS && Math.abs(key.z - player.z) <= RADIUS) {
            return false;
        }
        drop(key, chunk);
        return true;
    }

    private void drop(ChunkKey key, Chunk chunk) {
        chunk.meshed.cancel(); // a mesher that is running sees Job.isCancelled()
        chunk.uploaded.cancel();
        if (chunk.uploaded.status() == JobStatus.SUCCEEDED) {
            gpu.free(key);
        }
    }

    private int squaredDistance(ChunkKey key) {
        int x = key.x - player.x;
        int z = key.z - player.z;
        return x * x + z * z;
    }

    /** Quits without meshing what is still queued. */
    @Override
    public void close() {
        loop.close();
        jobs.closeNow();
    }
}
