package dev.orrery.gltf;

import dev.orrery.gltf.GltfPrimitive.Topology;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A primitive's indices as a plain list of points, lines or triangles, and the highest of them. */
record Indices(Topology topology, IntBuffer list, int highest) {
    static final int TRIANGLES = 4;

    private static final int POINTS = 0;
    private static final int LINES = 1;
    private static final int LINE_LOOP = 2;
    private static final int LINE_STRIP = 3;
    private static final int TRIANGLE_STRIP = 5;

    /** Returns the length of the list for that many stored indices. Any that complete no line or triangle are left out. */
    static long length(int mode, int count) {
        return switch (mode) {
            case POINTS -> count;
            case LINES -> count - count % 2;
            case LINE_LOOP -> 2L * count;
            case LINE_STRIP -> 2L * (count - 1);
            case TRIANGLES -> count - count % 3;
            default -> 3L * Math.max(0, count - 2);
        };
    }

    static Indices of(int mode, int count, IntUnaryOperator stored) {
        int[] list = new int[(int) length(mode, count)];
        Arrays.setAll(list, i -> stored.applyAsInt(source(mode, count, i)));
        Topology topology = mode == POINTS ? Topology.POINTS : mode < TRIANGLES ? Topology.LINES : Topology.TRIANGLES;
        return new Indices(
                topology, DirectBuffers.copyOf(list), Arrays.stream(list).max().orElse(0));
    }

    private static int source(int mode, int count, int i) {
        int triangle = i / 3;
        int corner = i % 3;
        return switch (mode) {
            case POINTS, LINES, TRIANGLES -> i;
            case LINE_LOOP, LINE_STRIP -> (i + 1) / 2 % count;
            case TRIANGLE_STRIP -> triangle + (triangle % 2 == 0 ? corner : (3 - corner) % 3);
            default -> corner == 2 ? 0 : triangle + 1 + corner;
        };
    }
}
