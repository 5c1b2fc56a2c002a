package dev.orrery.render.internal.index;

import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** Finds the entities whose own boxes a ray meets. It measures the distance at which the ray enters. */
public final class RaySearch extends Search {
    /** Stands for a direction's zero, so that no product is zero times infinity. */
    private static final double TINY = 1e-200;

    private final Ray ray = new Ray();
    private final OwnBox own = new OwnBox();

    // The distance along the ray for one unit along each axis.
    private double perX;
    private double perY;
    private double perZ;
    /** The share of a box's widening that is due to the origin. */
    private double originSlack;

    /** The axis along which the ray moves least. The sieve is the plane through the ray and that axis. */
    private int slowest;

    /** Creates a search that fills a list. */
    public RaySearch(Found found) {
        super(found);
    }

    /** Sets a finite origin plus a shift, a finite direction that is not zero, and a length that may be infinite. */
    public RaySearch set(Vector3fc origin, Vector3fc direction, float length, Vector3dc shift) {
        double x = direction.x();
        double y = direction.y();
        double z = direction.z();
        double size = Math.sqrt(x * x + y * y + z * z);
        ray.x = origin.x() + shift.x();
        ray.y = origin.y() + shift.y();
        ray.z = origin.z() + shift.z();
        ray.towardX = x / size;
        ray.towardY = y / size;
        ray.towardZ = z / size;
        perX = size / (x == 0 ? TINY : x);
        perY = size / (y == 0 ? TINY : y);
        perZ = size / (z == 0 ? TINY : z);
        originSlack = SLACK * (Math.abs(ray.x) + Math.abs(ray.y) + Math.abs(ray.z)) + Float.MIN_NORMAL;
        slowest = Math.abs(y) <= Math.min(Math.abs(x), Math.abs(z)) ? 1 : Math.abs(x) <= Math.abs(z) ? 0 : 2;
        limit = length;
        return this;
    }

    @Override
    double measure(Nodes nodes, int node) {
        double x = 0.5 * (nodes.max(node, 0) + nodes.min(node, 0));
        double y = 0.5 * (nodes.max(node, 1) + nodes.min(node, 1));
        double z = 0.5 * (nodes.max(node, 2) + nodes.min(node, 2));
        return enter(x, y, z, nodes.max(node, 0) - x, nodes.max(node, 1) - y, nodes.max(node, 2) - z);
    }

    @Override
    double measure(Block block, int row) {
        if (!(enter(block.x[row], block.y[row], block.z[row], block.halfX[row], block.halfY[row], block.halfZ[row])
                <= limit)) {
            return MISS;
        }
        source().ownBox(block.entities[row], own);
        return own.enter(ray, block.matrices(), row * Block.MATRIX);
    }

    /** Returns where the ray enters a box that is widened, since floats may have rounded it inward. */
    private double enter(double x, double y, double z, double halfX, double halfY, double halfZ) {
        double slack = originSlack + SLACK * ((Math.abs(x) + Math.abs(y) + Math.abs(z)) + (halfX + halfY + halfZ));
        double middleX = (x - ray.x) * perX;
        double middleY = (y - ray.y) * perY;
        double middleZ = (z - ray.z) * perZ;
        double spanX = (halfX + slack) * Math.abs(perX);
        double spanY = (halfY + slack) * Math.abs(perY);
        double spanZ = (halfZ + slack) * Math.abs(perZ);
        double in = Math.max(Math.max(middleX - spanX, middleY - spanY), Math.max(middleZ - spanZ, 0));
        return in <= Math.min(Math.min(middleX + spanX, middleY + spanY), middleZ + spanZ) ? in : MISS;
    }

    /** Stores a quarter of how far each box lies beside the plane, so that nothing overflows, less what rounding may add. */
    @Override
    boolean sift(Block block, float[] dest, int end) {
        float[] u = slowest == 0 ? block.y : block.x;
        float[] v = slowest == 2 ? block.y : block.z;
        float a = (float) (0.25 * (slowest == 2 ? ray.towardY : ray.towardZ));
        float b = (float) (-0.25 * (slowest == 0 ? ray.towardY : ray.towardX));
        float offset = (float) (-a * (slowest == 0 ? ray.y : ray.x) - b * (slowest == 2 ? ray.y : ray.z));
        double slack = originSlack + (block instanceof Leaf leaf ? SLACK * reach(tree(), leaf.node) : 0);
        float sizeA = Math.abs(a) + SLACK;
        float sizeB = Math.abs(b) + SLACK;
        if (block instanceof Leaf leaf && isFine(leaf)) {
            beside(u, a, v, b, offset, (float) (slack + (sizeA + sizeB) * leaf.largestHalf), dest, end);
            return true;
        }
        beside(u, a, v, b, offset, (float) slack, dest, end);
        float[] halfU = slowest == 0 ? block.halfY : block.halfX;
        float[] halfV = slowest == 2 ? block.halfY : block.halfZ;
        subtract(halfU, sizeA, halfV, sizeB, dest, end);
        if (!(block instanceof Leaf)) {
            for (int row = 0; row < end; row++) {
                dest[row] -= SLACK * Math.abs(u[row]) + SLACK * Math.abs(v[row]);
            }
        }
        return true;
    }

    /** Returns at least the sum of the sizes of any centre's coordinates in a hull. */
    private static double reach(Nodes nodes, int node) {
        return (Math.abs(nodes.min(node, 0)) + Math.abs(nodes.max(node, 0)))
                + (Math.abs(nodes.min(node, 1)) + Math.abs(nodes.max(node, 1)))
                + (Math.abs(nodes.min(node, 2)) + Math.abs(nodes.max(node, 2)));
    }

    // Two loops, since C2 vectorises only short ones.

    private static void beside(
            float[] u, float a, float[] v, float b, float offset, float slack, float[] dest, int end) {
        for (int row = 0; row < end; row++) {
            dest[row] = Math.abs(a * u[row] + b * v[row] + offset) - slack;
        }
    }

    private static void subtract(float[] halfU, float a, float[] halfV, float b, float[] dest, int end) {
        for (int row = 0; row < end; row++) {
            dest[row] -= a * halfU[row] + b * halfV[row];
        }
    }
}
