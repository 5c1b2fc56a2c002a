package dev.orrery.render.internal.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A tree with so many leaves that a search takes several at a time. The entity of box i is i + 1. */
class LargeTreeTest implements Searchable {
    private static final int BOXES = 450_000;
    private static final float SIDE = 3000;
    private static final float REACH = 150;

    private final BoxTree tree = new BoxTree();
    private final Found found = new Found();
    private final float[] x = new float[BOXES];
    private final float[] z = new float[BOXES];

    @Override
    public void begin(Vector3d shift) {}

    @Override
    public void accept(Search search) {
        tree.accept(search);
    }

    @Override
    public void ownBox(long entity, OwnBox dest) {
        tree.ownBox(entity, dest);
    }

    @Test
    void spheresNeighboursAndRaysFindWhatAScanDoes() {
        Random random = new Random(1);
        OwnBox own = new OwnBox();
        own.min.set(-0.5f);
        own.max.set(0.5f);
        float[] matrix = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
        for (int box = 0; box < BOXES; box++) {
            matrix[9] = x[box] = SIDE * random.nextFloat();
            matrix[11] = z[box] = SIDE * random.nextFloat();
            tree.put(box + 1, own, 1 << (box % 2), matrix, 0);
        }
        tree.commit();

        SphereSearch sphere = new SphereSearch(found);
        RaySearch ray = new RaySearch(found);
        Vector3d none = new Vector3d();
        for (int query = 0; query < 40; query++) {
            Vector3f at = new Vector3f(SIDE * random.nextFloat(), 0, SIDE * random.nextFloat());
            int layers = 1 + query % 3;
            int[] near = IntStream.range(0, BOXES)
                    .filter(box -> Math.abs(x[box] - at.x) < REACH + 1 && Math.abs(z[box] - at.z) < REACH + 1)
                    .filter(box -> (1 << (box % 2) & layers) != 0)
                    .toArray();
            IntToDoubleFunction gap = box -> Math.hypot(gap(x[box], at.x), gap(z[box], at.z));
            for (int most : new int[] {1, 8, 8, Integer.MAX_VALUE}) {
                float radius = REACH * (0.2f + 0.8f * random.nextFloat());
                sphere.set(at, radius, none).run(this, most, layers, null);
                assertFound(near, gap, radius, most);
            }
            Vector3f toward = new Vector3f(random.nextFloat() - 0.5f, 0, random.nextFloat() - 0.5f);
            for (int most : new int[] {1, Integer.MAX_VALUE}) {
                ray.set(at, toward, REACH, none).run(this, most, layers, null);
                assertFound(near, box -> entry(box, at, new Vector3d(toward).normalize()), REACH, most);
            }
        }
    }

    private static double gap(double center, double point) {
        return Math.max(0, Math.abs(center - point) - 0.5);
    }

    private double entry(int box, Vector3f from, Vector3d toward) {
        double middleX = ((double) x[box] - from.x) / toward.x;
        double middleZ = ((double) z[box] - from.z) / toward.z;
        double spanX = 0.5 / Math.abs(toward.x);
        double spanZ = 0.5 / Math.abs(toward.z);
        double in = Math.max(0, Math.max(middleX - spanX, middleZ - spanZ));
        return in <= Math.min(middleX + spanX, middleZ + spanZ) ? in : Double.POSITIVE_INFINITY;
    }

    private void assertFound(int[] boxes, IntToDoubleFunction distance, float limit, int most) {
        long[] expected = Arrays.stream(boxes)
                .filter(box -> distance.applyAsDouble(box) <= limit)
                .boxed()
                .sorted(Comparator.comparing(box -> (float) distance.applyAsDouble(box)))
                .limit(most)
                .mapToLong(box -> box + 1)
                .toArray();
        assertThat(Arrays.copyOf(found.entities, found.count)).isEqualTo(expected);
    }
}
