package dev.orrery.examples.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.examples.samples.VoxelSample.ChunkKey;
import dev.orrery.jobs.Job;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.Lane;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class VoxelSampleTest implements VoxelSample.Gpu {
    private static final int IN_RANGE = 49;

    private final Thread main = Thread.currentThread();
    private final List<ChunkKey> meshed = new CopyOnWriteArrayList<>();
    private final Set<ChunkKey> onGpu = new HashSet<>();
    private final Semaphore started = new Semaphore(0);
    private final JobScheduler jobs =
            JobScheduler.builder().backgroundThreads(1).build();
    private long uploadNanos;

    @Override
    public void upload(ChunkKey key, int[] faces) {
        assertThat(Thread.currentThread()).isSameAs(main);
        assertThat(onGpu.add(key)).isTrue();
        for (long start = System.nanoTime(); System.nanoTime() - start < uploadNanos; ) {
            Thread.onSpinWait();
        }
    }

    @Override
    public void free(ChunkKey key) {
        assertThat(onGpu.remove(key)).isTrue();
    }

    /** Returns once the one background thread has nothing else left. */
    private void awaitMeshing() {
        jobs.schedule(JobOptions.DEFAULT.withLane(Lane.BACKGROUND).withPriority(Integer.MIN_VALUE), () -> {})
                .complete();
    }

    private static void tickUntilArrived(VoxelSample sample) {
        do {
            sample.tick();
        } while (!sample.hasArrived());
    }

    @Test
    void afterAStepTheChunksThatWaitAreMeshedNearestToTheNewPlaceFirst() throws InterruptedException {
        CountDownLatch release = new CountDownLatch(1);
        try (VoxelSample sample = new VoxelSample(
                jobs,
                key -> {
                    meshed.add(key);
                    started.release();
                    release.await();
                    return new int[0];
                },
                this)) {
            sample.tick();
            started.acquire();
            sample.moveTo(new ChunkKey(2, 0));
            sample.tick();
            release.countDown();
            tickUntilArrived(sample);
        }
        assertThat(meshed).hasSize(IN_RANGE).startsWith(new ChunkKey(0, 0)).containsExactlyInAnyOrderElementsOf(onGpu);
        assertThat(meshed.subList(1, IN_RANGE))
                .map(key -> Math.hypot(key.x() - 2, key.z()))
                .isSorted();
    }

    @Test
    void leavingStopsTheRunningMesherAndFreesWhatWasUploaded() throws InterruptedException {
        try (VoxelSample sample = new VoxelSample(
                jobs,
                key -> {
                    meshed.add(key);
                    if (Math.abs(key.x() - 100) < 10) {
                        started.release();
                        while (!Job.isCancelled()) {
                            Thread.onSpinWait();
                        }
                    }
                    return new int[0];
                },
                this)) {
            tickUntilArrived(sample);
            sample.moveTo(new ChunkKey(100, 0));
            sample.tick();
            started.acquire();
            sample.moveTo(new ChunkKey(200, 0));
            tickUntilArrived(sample);
        }
        assertThat(onGpu).hasSize(IN_RANGE).allMatch(key -> key.x() > 190);
        // The thread may start others of the old chunks before the tick has cancelled them, but ends none uncancelled.
        assertThat(meshed).contains(new ChunkKey(100, 0));
    }

    @Test
    void uploadsOfAMillisecondComeOneOrTwoToAFrame() {
        uploadNanos = 1_000_000;
        try (VoxelSample sample = new VoxelSample(jobs, key -> new int[0], this)) {
            sample.tick();
            awaitMeshing();
            while (!sample.hasArrived()) {
                int before = onGpu.size();
                sample.tick();
                assertThat(onGpu.size() - before).isBetween(1, 2);
            }
        }
        assertThat(onGpu).hasSize(IN_RANGE);
    }

    @Test
    void theProgramEndsWithTheSurfaceAroundThePlayer() {
        jobs.close();
        int faces = 0;
        for (int x = 7 * 16; x < 14 * 16; x++) {
            for (int z = -3 * 16; z < 4 * 16; z++) {
                faces++;
                for (int side = 0; side < 4; side++) {
                    int beside = VoxelTerrain.groundAt(x + (side - 1) % 2, z + (side - 2) % 2);
                    faces += Math.max(0, VoxelTerrain.groundAt(x, z) - beside);
                }
            }
        }
        assertThat(Printed.by(VoxelSample::main)).containsExactly("49 chunks with " + faces + " faces");
    }
}
