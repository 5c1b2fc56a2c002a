package dev.orrery.render.internal.index;

import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** Finds the boxes that touch a box along the world's axes. All that do measure zero. */
public final class BoxSearch extends Search {
    private double minX;
    private double minY;
    private double minZ;
    private double maxX;
    private double maxY;
    private double maxZ;

    /** Creates a search that fills a list. */
    public BoxSearch(Found found) {
        super(found);
    }

    /** Sets the least and the greatest corner, which may be infinite, and what to add to them. */
    public BoxSearch set(Vector3fc min, Vector3fc max, Vector3dc shift) {
        minX = min.x() + shift.x();
        minY = min.y() + shift.y();
        minZ = min.z() + shift.z();
        maxX = max.x() + shift.x();
        maxY = max.y() + shift.y();
        maxZ = max.z() + shift.z();
        return this;
    }

    @Override
    double measure(Nodes nodes, int node) {
        return measure(
                nodes.min(node, 0),
                nodes.min(node, 1),
                nodes.min(node, 2),
                nodes.max(node, 0),
                nodes.max(node, 1),
                nodes.max(node, 2));
    }

    @Override
    double measure(Block block, int row) {
        double x = block.x[row];
        double y = block.y[row];
        double z = block.z[row];
        return measure(
                x - block.halfX[row],
                y - block.halfY[row],
                z - block.halfZ[row],
                x + block.halfX[row],
                y + block.halfY[row],
                z + block.halfZ[row]);
    }

    private double measure(double x0, double y0, double z0, double x1, double y1, double z1) {
        return x0 <= maxX && x1 >= minX && z0 <= maxZ && z1 >= minZ && y0 <= maxY && y1 >= minY ? 0 : MISS;
    }
}
