package dev.orrery.examples.scene;

import dev.orrery.ecs.Entity;
import dev.orrery.loop.LoopTime;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3dc;

/** Computes a scene's matrices in doubles from its formulas. It takes neither a pose nor a link from the world. */
final class Reference {
    private static final double LIMIT = 1e-5;
    private static final double LIMIT_PER_LEVEL = 1e-6;
    private static final int AXIS_ELEMENTS = 9;

    private final Scene scene;
    private final int levels;
    private final Vector3dc origin;
    private final double now;
    private final double lastStep;
    private final double stepBefore;
    private final double alpha;

    Reference(Scene scene, int levels, LoopTime time, SceneClock clock, Vector3dc origin) {
        this.origin = origin;
        this.scene = scene;
        this.levels = levels;
        now = clock.seconds(time);
        lastStep = clock.lastStepSeconds(time);
        stepBefore = lastStep - time.fixedStepSeconds();
        alpha = (now - lastStep) / time.fixedStepSeconds();
    }

    Accuracy compare(Transforms transforms, long[] entities) {
        Ancestry simulated = new Ancestry(levels);
        Ancestry drawn = new Ancestry(levels);
        double[] pose = new double[LocalTransform.FLOATS];
        double[] earlier = new double[LocalTransform.FLOATS];
        Matrix4x3f actual = new Matrix4x3f();
        double worst = 0;
        long worstEntity = Entity.NONE;
        for (int body = 0; body < entities.length; body++) {
            poseAt(body, scene.isStepped(body) ? lastStep : now, pose);
            double error = simulated.errorOf(scene.depth(body), pose, transforms.worldMatrix(entities[body], actual));
            if (scene.isStepped(body)) {
                poseAt(body, stepBefore, earlier);
                for (int axis = 0; axis < 3; axis++) {
                    pose[axis] = earlier[axis] + alpha * (pose[axis] - earlier[axis]);
                }
            }
            error = Math.max(
                    error, drawn.errorOf(scene.depth(body), pose, transforms.renderMatrix(entities[body], actual)));
            if (error > worst) {
                worst = error;
                worstEntity = entities[body];
            }
        }
        return new Accuracy(worst, LIMIT + LIMIT_PER_LEVEL * levels, worstEntity);
    }

    /** A root's position is made relative to the origin, as the world's matrices are. */
    private void poseAt(int body, double seconds, double[] dest) {
        scene.pose(body, seconds, dest);
        for (int axis = 0; axis < 3 && scene.depth(body) == 0; axis++) {
            dest[axis] -= origin.get(axis);
        }
    }

    /** The exact matrices of the latest body and its ancestors, after an identity at index zero. */
    private static final class Ancestry {
        /*
         * Rounding is relative to the largest number on the way down from the root, since a child that lands near the
         * origin keeps its distant parent's error. Axes have their own measure, or a large position would hide theirs.
         * A parent's largest axis times the child's scale or position counts too: under a flattened parent, a turn
         * leaks rounding from the long axis into the short one, and no element of the result shows that size.
         */

        private final Matrix4x3d[] matrices;
        private final double[] ownAxisSizes;
        private final double[] axisSizes;
        private final double[] sizes;
        private final Matrix4x3d scratch = new Matrix4x3d();
        private final double[] expected = new double[12];
        private final double[] found = new double[12];

        Ancestry(int levels) {
            matrices = new Matrix4x3d[levels + 1];
            Arrays.setAll(matrices, i -> new Matrix4x3d());
            ownAxisSizes = new double[levels + 1];
            axisSizes = new double[levels + 1];
            sizes = new double[levels + 1];
            axisSizes[0] = 1;
            sizes[0] = 1;
        }

        double errorOf(int depth, double[] p, Matrix4x3f actual) {
            double length = Math.sqrt(p[3] * p[3] + p[4] * p[4] + p[5] * p[5] + p[6] * p[6]);
            scratch.translationRotateScale(
                    p[0], p[1], p[2], p[3] / length, p[4] / length, p[5] / length, p[6] / length, p[7], p[8], p[9]);
            matrices[depth].mul(scratch, matrices[depth + 1]).get(expected);
            scratch.set(actual).get(found);

            double ownAxisSize = largest(expected, 0, AXIS_ELEMENTS);
            double axisSize = max(axisSizes[depth], ownAxisSize, ownAxisSizes[depth] * largest(p, 7, 10));
            double distance = largest(expected, AXIS_ELEMENTS, expected.length);
            double size = max(sizes[depth], Math.max(axisSize, distance), ownAxisSizes[depth] * largest(p, 0, 3));
            ownAxisSizes[depth + 1] = ownAxisSize;
            axisSizes[depth + 1] = axisSize;
            sizes[depth + 1] = size;

            double error = 0;
            for (int i = 0; i < expected.length; i++) {
                error = Math.max(error, Math.abs(found[i] - expected[i]) / (i < AXIS_ELEMENTS ? axisSize : size));
            }
            return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
        }

        private static double largest(double[] values, int from, int to) {
            double largest = 0;
            for (int i = from; i < to; i++) {
                largest = Math.max(largest, Math.abs(values[i]));
            }
            return largest;
        }

        private static double max(double a, double b, double c) {
            return Math.max(a, Math.max(b, c));
        }
    }
}
