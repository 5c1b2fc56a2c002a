package dev.orrery.bench;

import com.bulletphysics.collision.broadphase.Dbvt;
import com.bulletphysics.collision.broadphase.DbvtAabbMm;
import java.util.Arrays;
import javax.vecmath.Vector3f;

/**
 * JBullet's dynamic tree. Its own walks allocate, have no nearest neighbours, and follow a ray without end. So these walk its
 * nodes directly, nearer side first, and sort no sphere's hits. A mover's leaf is widened ahead of it.
 */
final class DbvtFinder extends Finder {
    private static final float MARGIN = 0.05f;
    /** The ticks that a mover's leaf is made to last for. */
    private static final float LOOK_AHEAD = 8;

    private final Dbvt tree = new Dbvt();
    private final Dbvt.Node[] leaves;
    private final DbvtAabbMm volume = new DbvtAabbMm();
    private final Vector3f velocity = new Vector3f();
    private final double[] best = new double[NEIGHBOURS];

    // The query under way.
    private float atX;
    private float atZ;
    private float towardX;
    private float towardZ;
    private float perX;
    private float perZ;
    private double first;

    DbvtFinder(FrameScene scene) {
        super(scene);
        leaves = new Dbvt.Node[x.length];
        for (int box = 0; box < x.length; box++) {
            leaves[box] = tree.insert(around(x[box], z[box], 0.5f + MARGIN), box);
        }
        tree.optimizeTopDown(8);
    }

    private DbvtAabbMm around(float centerX, float centerZ, float half) {
        volume.Mins().set(centerX - half, -half, centerZ - half);
        volume.Maxs().set(centerX + half, half, centerZ + half);
        return volume;
    }

    @Override
    void move(int box, float toX, float toZ) {
        velocity.set(LOOK_AHEAD * step(toX - x[box]), 0, LOOK_AHEAD * step(toZ - z[box]));
        tree.update(leaves[box], around(toX, toZ, 0.501f), velocity, MARGIN);
    }

    /** A jump says nothing about the next move. */
    private static float step(float moved) {
        return Math.abs(moved) < 1 ? moved : 0;
    }

    @Override
    double ray(float fromX, float fromZ, float alongX, float alongZ) {
        atX = fromX;
        atZ = fromZ;
        towardX = alongX;
        towardZ = alongZ;
        perX = 1 / alongX;
        perZ = 1 / alongZ;
        first = RAY_LENGTH;
        cast(tree.root);
        return first < RAY_LENGTH ? first : -1;
    }

    private void cast(Dbvt.Node node) {
        if (node.isleaf()) {
            first = Math.min(first, enter((Integer) node.data, atX, atZ, towardX, towardZ));
            return;
        }
        float a = enter(node.childs[0].volume);
        float b = enter(node.childs[1].volume);
        if (Math.min(a, b) <= first) {
            cast(node.childs[a <= b ? 0 : 1]);
            if (Math.max(a, b) <= first) {
                cast(node.childs[a <= b ? 1 : 0]);
            }
        }
    }

    private float enter(DbvtAabbMm box) {
        Vector3f min = box.Mins();
        Vector3f max = box.Maxs();
        float in = Math.max(((perX > 0 ? min.x : max.x) - atX) * perX, ((perZ > 0 ? min.z : max.z) - atZ) * perZ);
        float out = Math.min(((perX > 0 ? max.x : min.x) - atX) * perX, ((perZ > 0 ? max.z : min.z) - atZ) * perZ);
        return in <= out && out >= 0 && min.y <= 0 && max.y >= 0 ? in : Float.POSITIVE_INFINITY;
    }

    @Override
    int sphere(float centerX, float centerZ) {
        atX = centerX;
        atZ = centerZ;
        around(centerX, centerZ, RADIUS);
        return count(tree.root);
    }

    private int count(Dbvt.Node node) {
        if (!DbvtAabbMm.Intersect(node.volume, volume)) {
            return 0;
        }
        if (node.isleaf()) {
            return squaredGap((Integer) node.data, atX, atZ) <= RADIUS * RADIUS ? 1 : 0;
        }
        return count(node.childs[0]) + count(node.childs[1]);
    }

    @Override
    double nearest(float pointX, float pointZ) {
        atX = pointX;
        atZ = pointZ;
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        approach(tree.root);
        return Math.sqrt(best[NEIGHBOURS - 1]);
    }

    private void approach(Dbvt.Node node) {
        if (node.isleaf()) {
            double gap = squaredGap((Integer) node.data, atX, atZ);
            for (int at = NEIGHBOURS - 1; at >= 0 && gap < best[at]; at--) {
                best[at] = at > 0 ? Math.max(best[at - 1], gap) : gap;
            }
            return;
        }
        float a = squaredGap(node.childs[0].volume);
        float b = squaredGap(node.childs[1].volume);
        if (Math.min(a, b) <= best[NEIGHBOURS - 1]) {
            approach(node.childs[a <= b ? 0 : 1]);
            if (Math.max(a, b) <= best[NEIGHBOURS - 1]) {
                approach(node.childs[a <= b ? 1 : 0]);
            }
        }
    }

    private float squaredGap(DbvtAabbMm box) {
        float gapX = Math.max(Math.max(box.Mins().x - atX, atX - box.Maxs().x), 0);
        float gapY = Math.max(Math.max(box.Mins().y, -box.Maxs().y), 0);
        float gapZ = Math.max(Math.max(box.Mins().z - atZ, atZ - box.Maxs().z), 0);
        return gapX * gapX + gapY * gapY + gapZ * gapZ;
    }
}
