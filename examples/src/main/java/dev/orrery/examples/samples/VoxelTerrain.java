package dev.orrery.examples.samples;

import dev.orrery.jobs.Job;
import java.util.stream.IntStream;

/** Rolling hills of voxels, and the meshing of them, for {@link VoxelSample}. */
final class VoxelTerrain {
    private static final int SIDE = 16;
    private static final int HEIGHT = 64;
    private static final int[][] NEIGHBOURS = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

    private VoxelTerrain() {}

    /** Returns the faces between ground and air, each as its voxel's index times six, plus its direction. */
    static int[] mesh(VoxelSample.ChunkKey key) {
        IntStream.Builder faces = IntStream.builder();
        // Once it is told of its cancellation, the job ends as cancelled: half a mesh is never uploaded.
        for (int y = 0; y < HEIGHT && !Job.isCancelled(); y++) {
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                int x = key.x() * SIDE + cell % SIDE;
                int z = key.z() * SIDE + cell / SIDE;
                for (int direction = 0; direction < NEIGHBOURS.length && y < groundAt(x, z); direction++) {
                    int[] step = NEIGHBOURS[direction];
                    if (y + step[1] >= groundAt(x + step[0], z + step[2])) {
                        faces.add((y * SIDE * SIDE + cell) * NEIGHBOURS.length + direction);
                    }
                }
            }
        }
        return faces.build().toArray();
    }

    /** Returns the height of the lowest voxel of air. */
    static int groundAt(int x, int z) {
        return 8 + Math.abs(Math.floorMod(x, 48) - 24) / 2 + Math.abs(Math.floorMod(z, 80) - 40) / 3;
    }
}
