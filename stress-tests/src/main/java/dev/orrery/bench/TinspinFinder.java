package dev.orrery.bench;

import org.tinspin.index.Index;
import org.tinspin.index.rtree.RTree;
import org.tinspin.index.rtree.RTreeEntry;

/** The R*-tree of tinspin-indexes, loaded in bulk, with its iterators reused. It has no rays, so one is a row of boxes. */
final class TinspinFinder extends Finder {
    private static final float PIECE = 10;

    private final RTree<Integer> tree = RTree.createRStar(3);
    private final double[] min = new double[3];
    private final double[] max = new double[3];
    private final Index.BoxIterator<Integer> overlaps;
    private final Index.BoxIteratorKnn<Integer> neighbours;

    @SuppressWarnings({"unchecked", "rawtypes"})
    TinspinFinder(FrameScene scene) {
        super(scene);
        RTreeEntry<Integer>[] entries = new RTreeEntry[x.length];
        for (int box = 0; box < x.length; box++) {
            entries[box] = RTreeEntry.createBox(corner(x[box], z[box], -0.5), corner(x[box], z[box], 0.5), box);
        }
        tree.load(entries);
        overlaps = tree.queryIntersect(min, max);
        neighbours = tree.queryKnn(min, NEIGHBOURS);
    }

    private static double[] corner(float centerX, float centerZ, double half) {
        return new double[] {centerX + half, half, centerZ + half};
    }

    @Override
    void move(int box, float toX, float toZ) {
        select(x[box] - 0.5, z[box] - 0.5, x[box] + 0.5, z[box] + 0.5);
        tree.update(min, max, corner(toX, toZ, -0.5), corner(toX, toZ, 0.5), box);
    }

    private void select(double x0, double z0, double x1, double z1) {
        min[0] = Math.min(x0, x1);
        min[1] = -0.5;
        min[2] = Math.min(z0, z1);
        max[0] = Math.max(x0, x1);
        max[1] = 0.5;
        max[2] = Math.max(z0, z1);
    }

    @Override
    double ray(float fromX, float fromZ, float towardX, float towardZ) {
        double first = RAY_LENGTH;
        for (double start = 0; start < first; start += PIECE) {
            double end = start + PIECE;
            select(fromX + start * towardX, fromZ + start * towardZ, fromX + end * towardX, fromZ + end * towardZ);
            for (overlaps.reset(min, max); overlaps.hasNext(); ) {
                first = Math.min(first, enter(overlaps.next().value(), fromX, fromZ, towardX, towardZ));
            }
        }
        return first < RAY_LENGTH ? first : -1;
    }

    @Override
    int sphere(float atX, float atZ) {
        select((double) atX - RADIUS, (double) atZ - RADIUS, (double) atX + RADIUS, (double) atZ + RADIUS);
        int count = 0;
        for (overlaps.reset(min, max); overlaps.hasNext(); ) {
            count += squaredGap(overlaps.next().value(), atX, atZ) <= RADIUS * RADIUS ? 1 : 0;
        }
        return count;
    }

    @Override
    double nearest(float atX, float atZ) {
        select(atX, atZ, atX, atZ);
        min[1] = 0;
        double last = 0;
        for (neighbours.reset(min, NEIGHBOURS); neighbours.hasNext(); ) {
            last = neighbours.next().dist();
        }
        return last;
    }
}
