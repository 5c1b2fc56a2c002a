package dev.orrery.examples.select;

import dev.orrery.ecs.World;
import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.Form;
import dev.orrery.examples.draw.Shape;
import dev.orrery.examples.draw.Shape.Part;
import dev.orrery.examples.scene.Scene;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Transforms;
import java.util.List;
import org.joml.Intersectiond;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What the eye takes one entity at a time to be. Its bounds also hold its glow, and the corners around a ball. */
final class Body {
    private final Transforms transforms;
    private final Renderables renderables;
    private final Scene scene;
    private final List<Shape> shapes;
    /** By mesh key: the box around the solid parts, or around all if none is. */
    private final List<Box> boxes;

    private final Matrix4x3f matrix = new Matrix4x3f();
    private final Vector3f min = new Vector3f();
    private final Vector3f max = new Vector3f();
    private int mesh;
    /** Those of a mesh are none. */
    private List<Part> parts = List.of();

    Body(World world, Scene scene) {
        this.scene = scene;
        shapes = scene.shapes();
        transforms = Transforms.of(world);
        renderables = Renderables.of(world);
        boxes = shapes.stream().map(Body::solidBox).toList();
    }

    private static Box solidBox(Shape shape) {
        List<Part> solid =
                shape.parts().stream().filter(part -> part.form().isSolid()).toList();
        return (solid.isEmpty() ? shape : new Shape(solid)).bounds();
    }

    /** Takes a renderable as it was last drawn, and returns this. */
    Body of(long entity) {
        transforms.renderMatrix(entity, matrix);
        mesh = renderables.mesh(entity);
        if (mesh < shapes.size()) {
            parts = shapes.get(mesh).parts();
            min.set(boxes.get(mesh).min());
            max.set(boxes.get(mesh).max());
        } else {
            parts = List.of();
            renderables.boundsMin(entity, min);
            renderables.boundsMax(entity, max);
        }
        return this;
    }

    /** Makes results relative to a point. A small body that is far from the origin has no size until then. */
    void relateTo(Vector3fc base) {
        matrix.translateLocal(-base.x(), -base.y(), -base.z());
    }

    /** An orbit's line cannot, nor the backdrop. */
    boolean canBeSelected() {
        return parts.isEmpty() || !(parts.get(0).form() == Form.RING || scene.isBackdrop(mesh));
    }

    boolean isRound() {
        return !parts.isEmpty() && parts.get(0).form() != Form.BOX;
    }

    Vector3f centre(Vector3f dest) {
        return matrix.transformPosition(min.lerp(max, 0.5f, dest));
    }

    /** Returns half its width. */
    float radius() {
        return (max.x - min.x) / 2 * Vector3f.length(matrix.m00(), matrix.m01(), matrix.m02());
    }

    /** As {@link Box#corner}, in world space. */
    Vector3f corner(int index, Vector3f dest) {
        return matrix.transformPosition(dest.set(
                ((index & 1) == 0 ? min : max).x, ((index & 2) == 0 ? min : max).y, ((index & 4) == 0 ? min : max).z));
    }

    /** Returns where a ray meets something solid, or infinity, given where it meets the bounds. */
    double distanceAlong(Vector3fc origin, Vector3fc direction, float toBounds) {
        double nearest = parts.isEmpty() ? toBounds : Double.POSITIVE_INFINITY;
        Vector2d span = new Vector2d();
        for (Part part : parts) {
            Matrix4x3d toPart =
                    new Matrix4x3d(matrix).mul(new Matrix4x3d(part.placement())).invert();
            Vector3d from = toPart.transformPosition(new Vector3d(origin));
            Vector3d toward = toPart.transformDirection(new Vector3d(direction));
            double pace = toward.length();
            toward.div(pace);
            boolean meets = part.form() == Form.BOX
                    ? Intersectiond.intersectRayAab(from, toward, new Vector3d(-1), new Vector3d(1), span)
                    : part.form().isSolid() && Intersectiond.intersectRaySphere(from, toward, new Vector3d(), 1, span);
            if (meets && span.x > 0) {
                nearest = Math.min(nearest, span.x / pace);
            }
        }
        return nearest;
    }
}
