package dev.orrery.render.internal.index;

import dev.orrery.ecs.SaveWriter;
import java.util.Arrays;

/** The boxes of a chunk's entities in their own space, by their corners, with one array for each field. */
public final class LocalBoxes {
    public float[] minX = new float[0];
    public float[] minY = minX;
    public float[] minZ = minX;
    public float[] maxX = minX;
    public float[] maxY = minX;
    public float[] maxZ = minX;

    /** Makes room for that many rows, keeping their values. */
    public void resize(int capacity) {
        minX = Arrays.copyOf(minX, capacity);
        minY = Arrays.copyOf(minY, capacity);
        minZ = Arrays.copyOf(minZ, capacity);
        maxX = Arrays.copyOf(maxX, capacity);
        maxY = Arrays.copyOf(maxY, capacity);
        maxZ = Arrays.copyOf(maxZ, capacity);
    }

    /** Sets a row from its least and its greatest corner. */
    public void set(int row, float x0, float y0, float z0, float x1, float y1, float z1) {
        minX[row] = x0;
        minY[row] = y0;
        minZ[row] = z0;
        maxX[row] = x1;
        maxY[row] = y1;
        maxZ[row] = z1;
    }

    /** Overwrites a row with another. */
    public void copyRow(int row, LocalBoxes from, int at) {
        set(row, from.minX[at], from.minY[at], from.minZ[at], from.maxX[at], from.maxY[at], from.maxZ[at]);
    }

    /** Saves a row: its least corner, and then its greatest. */
    public void write(int row, SaveWriter out) {
        out.writeFloat(minX[row]);
        out.writeFloat(minY[row]);
        out.writeFloat(minZ[row]);
        out.writeFloat(maxX[row]);
        out.writeFloat(maxY[row]);
        out.writeFloat(maxZ[row]);
    }
}
