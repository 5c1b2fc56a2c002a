package dev.orrery.render.internal.index;

import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3dc;

/** Finds the boxes that lie wholly behind none of a frustum's planes, as culling does. All of those measure zero. */
public final class FrustumSearch extends Search {
    private final Planes planes = new Planes();
    private final Matrix4d shifted = new Matrix4d();

    /** Creates a search that fills a list. */
    public FrustumSearch(Found found) {
        super(found);
        planes.layers = -1;
    }

    /** Sets a matrix that takes the frustum to the cube from -1 to 1, and what to add to the frustum's points. */
    public FrustumSearch set(Matrix4dc frustum, Vector3dc shift) {
        Matrix4dc m = shift.equals(0, 0, 0) ? frustum : frustum.translate(-shift.x(), -shift.y(), -shift.z(), shifted);
        setPair(0, m, m.m00(), m.m10(), m.m20(), m.m30());
        setPair(2, m, m.m01(), m.m11(), m.m21(), m.m31());
        setPair(4, m, m.m02(), m.m12(), m.m22(), m.m32());
        return this;
    }

    private void setPair(int first, Matrix4dc m, double x, double y, double z, double offset) {
        planes.set(first, m.m03() + x, m.m13() + y, m.m23() + z, m.m33() + offset);
        planes.set(first + 1, m.m03() - x, m.m13() - y, m.m23() - z, m.m33() - offset);
    }

    @Override
    double measure(Nodes nodes, int node) {
        return planes.cutting(nodes, node, Planes.ALL) == Planes.OUTSIDE ? MISS : 0;
    }

    @Override
    double measure(Block block, int row) {
        return planes.sees(block, row) ? 0 : MISS;
    }
}
