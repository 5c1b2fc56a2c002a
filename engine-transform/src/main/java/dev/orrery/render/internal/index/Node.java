package dev.orrery.render.internal.index;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A leaf or a fork of the {@link PlaceTree}, with a hull around all the boxes below it. The hull may be too large. */
final class Node {
    /** Null for a fork. */
    final @Nullable Leaf leaf;

    @Nullable
    Node parent;

    /** For a fork, the {@linkplain PlaceKey#bit bit of the key} that tells its sides apart. */
    int rank;

    // In doubles, since a box of floats can reach past the greatest float.
    double minX;
    double minY;
    double minZ;
    double maxX;
    double maxY;
    double maxZ;
    /** At least the layers of all the boxes. */
    int layers;
    /** For a leaf, at least the half size of any of its boxes along any axis. */
    float largestHalf;

    private @Nullable Node low;
    private @Nullable Node high;

    Node(@Nullable Leaf leaf) {
        this.leaf = leaf;
    }

    Node side(boolean upper) {
        return Objects.requireNonNull(upper ? high : low);
    }

    void setSide(boolean upper, Node child) {
        if (upper) {
            high = child;
        } else {
            low = child;
        }
        child.parent = this;
    }

    boolean isUpper(Node child) {
        return child == high;
    }

    /** Lets go of all other nodes. */
    void detach() {
        parent = low = high = null;
    }

    void clear() {
        minX = minY = minZ = Double.POSITIVE_INFINITY;
        maxX = maxY = maxZ = Double.NEGATIVE_INFINITY;
        layers = 0;
        largestHalf = 0;
    }

    /** Widens the hull to hold a row's box, and returns whether that changed it. */
    boolean include(Block block, int row) {
        double x = block.x[row];
        double y = block.y[row];
        double z = block.z[row];
        double halfX = block.halfX[row];
        double halfY = block.halfY[row];
        double halfZ = block.halfZ[row];
        if (halfX > largestHalf || halfY > largestHalf || halfZ > largestHalf) {
            largestHalf = (float) Math.max(halfX, Math.max(halfY, halfZ));
        }
        return include(x - halfX, y - halfY, z - halfZ, x + halfX, y + halfY, z + halfZ, block.layers[row]);
    }

    /** Makes a fork's hull that of its two sides. */
    void fit() {
        clear();
        include(side(false));
        include(side(true));
    }

    private void include(Node other) {
        include(other.minX, other.minY, other.minZ, other.maxX, other.maxY, other.maxZ, other.layers);
    }

    private boolean include(double x0, double y0, double z0, double x1, double y1, double z1, int mask) {
        if (x0 >= minX && y0 >= minY && z0 >= minZ && x1 <= maxX && y1 <= maxY && z1 <= maxZ && (mask & ~layers) == 0) {
            return false;
        }
        minX = Math.min(minX, x0);
        minY = Math.min(minY, y0);
        minZ = Math.min(minZ, z0);
        maxX = Math.max(maxX, x1);
        maxY = Math.max(maxY, y1);
        maxZ = Math.max(maxZ, z1);
        layers |= mask;
        return true;
    }
}
