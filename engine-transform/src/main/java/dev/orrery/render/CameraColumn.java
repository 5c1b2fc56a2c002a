package dev.orrery.render;

import dev.orrery.ecs.Column;
import java.util.Arrays;

/** The settings of a chunk's cameras. Each row owns its object, and values are copied between them. */
final class CameraColumn extends Column {
    private CameraSettings[] rows = new CameraSettings[0];

    CameraSettings get(int row) {
        return rows[checkRow(row)];
    }

    CameraSettings edit(int row) {
        markChanged(row);
        return rows[row];
    }

    @Override
    protected void resize(int capacity) {
        int before = rows.length;
        rows = Arrays.copyOf(rows, capacity);
        for (int row = before; row < capacity; row++) {
            rows[row] = new CameraSettings();
        }
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        rows[row].set(((CameraColumn) source).rows[sourceRow]);
    }

    @Override
    protected void clearRow(int row) {
        rows[row].reset();
    }
}
