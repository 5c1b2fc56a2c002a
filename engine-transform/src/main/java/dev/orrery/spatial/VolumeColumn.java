package dev.orrery.spatial;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Digest;
import dev.orrery.render.internal.index.LocalBoxes;
import dev.orrery.transform.LocalTransform;
import java.util.Arrays;
import org.joml.Vector3f;

/** The volumes of a chunk's entities. */
final class VolumeColumn extends Column {
    static final ComponentType<VolumeColumn> TYPE =
            ComponentType.of("Volume", VolumeColumn::new).requiring(LocalTransform.TYPE);

    final LocalBoxes boxes = new LocalBoxes();
    private int[] layers = new int[0];

    Vector3f min(int row, Vector3f dest) {
        return dest.set(boxes.minX[row], boxes.minY[row], boxes.minZ[row]);
    }

    Vector3f max(int row, Vector3f dest) {
        return dest.set(boxes.maxX[row], boxes.maxY[row], boxes.maxZ[row]);
    }

    int layers(int row) {
        return layers[row];
    }

    /** Marks a row as changed, and returns the boxes for the caller to set it in. */
    LocalBoxes edit(int row) {
        markChanged(row);
        return boxes;
    }

    void setLayers(int row, int mask) {
        markChanged(row);
        layers[row] = mask;
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        boxes.resize(capacity);
        layers = Arrays.copyOf(layers, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        boxes.copyRow(row, ((VolumeColumn) source).boxes, sourceRow);
        layers[row] = ((VolumeColumn) source).layers[sourceRow];
    }

    @Override
    protected void clearRow(int row) {
        boxes.set(row, -0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f);
        layers[row] = 1;
    }

    @Override
    protected void digest(int row, Digest digest) {
        digest.add(boxes.minX[row]).add(boxes.minY[row]).add(boxes.minZ[row]);
        digest.add(boxes.maxX[row]).add(boxes.maxY[row]).add(boxes.maxZ[row]).add(layers[row]);
    }
}
