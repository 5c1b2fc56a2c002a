package dev.orrery.examples.select;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.scene.Simulation;
import dev.orrery.render.Cameras;
import dev.orrery.spatial.Hits;
import dev.orrery.spatial.SpatialQueries;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;

/** The entities that were picked in a simulation's last picture. Places count from its top left. Use it between ticks. */
public final class Selection {
    /** A click that meets nothing solid takes what is this near, since a star is smaller than a hand can aim. */
    private static final float REACH = 6;

    private final Simulation simulation;
    private final Cameras cameras;
    private final SpatialQueries drawn;
    private final Body body;
    private final Hits hits = new Hits();
    private final Matrix4x3f view = new Matrix4x3f();
    private final Matrix4f projection = new Matrix4f();
    private final Vector3f point = new Vector3f();
    private long[] entities = {};
    private float width = OrbitCamera.WIDTH;
    private float height = OrbitCamera.HEIGHT;

    /** Creates an empty selection. */
    public Selection(Simulation simulation) {
        this.simulation = simulation;
        World world = simulation.loop().world();
        cameras = Cameras.of(world);
        drawn = SpatialQueries.drawn(world);
        body = new Body(world, simulation.scene());
    }

    /** Sets the picture's size. */
    public void setPicture(float newWidth, float newHeight) {
        width = newWidth;
        height = newHeight;
    }

    /** Returns the number of entities. */
    public int count() {
        return entities.length;
    }

    /** Returns one of them. */
    public long entity(int index) {
        return entities[index];
    }

    /** Selects what is drawn at a place, or nothing. */
    public void selectAt(Vector2fc at) {
        long found = solidAt(at);
        found = found != Entity.NONE ? found : nearestTo(at);
        entities = found == Entity.NONE ? new long[0] : new long[] {found};
    }

    private long solidAt(Vector2fc at) {
        Vector3f origin = new Vector3f();
        Vector3f direction = new Vector3f();
        float length = cameras.ray(simulation.eye(), at.x(), at.y(), width, height, origin, direction);
        drawn.raycastAll(origin, direction, length, -1, hits);
        long found = Entity.NONE;
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < hits.count() && hits.distance(i) < nearest; i++) {
            double distance = body.of(hits.entity(i)).distanceAlong(origin, direction, hits.distance(i));
            if (distance < nearest) {
                nearest = distance;
                found = hits.entity(i);
            }
        }
        return found;
    }

    /** Of those within reach it prefers the one that looks larger, as a sun among its planets. */
    private long nearestTo(Vector2fc at) {
        long found = Entity.NONE;
        float best = -1;
        Vector4f outline = new Vector4f();
        for (long entity : within(at.x() - REACH, at.y() - REACH, at.x() + REACH, at.y() + REACH)) {
            if (outline(entity, outline)) {
                float off = at.distance((outline.x + outline.z) / 2, (outline.y + outline.w) / 2);
                float score = apparentSize(entity) / (1 + off * off);
                boolean reached = !body.isRound() || off <= (outline.z - outline.x) / 2 + REACH;
                if (reached && score > best) {
                    best = score;
                    found = entity;
                }
            }
        }
        return found;
    }

    private float apparentSize(long entity) {
        float distance = view.transformPosition(body.of(entity).centre(point)).length();
        return body.radius() / distance;
    }

    /** Selects what is drawn in the rectangle between two corners, hidden behind others or not. */
    public void selectIn(Vector2fc from, Vector2fc to) {
        entities = within(from.x(), from.y(), to.x(), to.y());
    }

    private long[] within(float x0, float y0, float x1, float y1) {
        lookAgain();
        Matrix4d frustum = cameras.frustum(simulation.eye(), x0, y0, x1, y1, width, height, new Matrix4d());
        Vector4f outline = new Vector4f();
        drawn.overlapFrustum(
                frustum,
                -1,
                entity -> body.of(entity).canBeSelected()
                        && outline(entity, outline)
                        && outline.x <= Math.max(x0, x1)
                        && outline.z >= Math.min(x0, x1)
                        && outline.y <= Math.max(y0, y1)
                        && outline.w >= Math.min(y0, y1),
                hits);
        return IntStream.range(0, hits.count()).mapToLong(hits::entity).toArray();
    }

    /** Takes the camera of the last tick, for {@link #outline}. */
    public void lookAgain() {
        simulation.drawList().view(view);
        simulation.drawList().projection(projection);
    }

    /**
     * Stores the rectangle around an entity in the picture: left, top, right and bottom. Returns false if the entity reaches
     * behind the camera.
     */
    public boolean outline(long entity, Vector4f dest) {
        dest.set(Float.MAX_VALUE, Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE);
        if (body.of(entity).isRound()) {
            return include(body.centre(point), body.radius(), dest);
        }
        boolean inFront = true;
        for (int i = 0; i < Box.CORNERS; i++) {
            inFront &= include(body.corner(i, point), 0, dest);
        }
        return inFront;
    }

    private boolean include(Vector3f centre, float radius, Vector4f dest) {
        view.transformPosition(centre);
        float scale = projection.m11() * height / 2 / -centre.z;
        float x = width / 2 + centre.x * scale;
        float y = height / 2 - centre.y * scale;
        float size = radius * scale;
        dest.set(
                Math.min(dest.x, x - size),
                Math.min(dest.y, y - size),
                Math.max(dest.z, x + size),
                Math.max(dest.w, y + size));
        return -centre.z > radius;
    }

    /** Returns the box around all the entities, of which there is at least one, relative to a point near them. */
    Box boundsAround(Vector3fc base) {
        Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
        Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
        for (long entity : entities) {
            body.of(entity).relateTo(base);
            for (int i = 0; i < Box.CORNERS; i++) {
                min.min(body.corner(i, point));
                max.max(point);
            }
        }
        return new Box(min, max);
    }
}
