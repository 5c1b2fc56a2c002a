package dev.orrery.spatial;

import dev.orrery.ecs.Resource;
import dev.orrery.ecs.World;
import dev.orrery.loop.SystemAccess;
import dev.orrery.render.Cameras;
import dev.orrery.render.Renderable;
import dev.orrery.render.WorldBounds;
import dev.orrery.render.internal.index.Search;
import dev.orrery.render.internal.index.Searchable;
import dev.orrery.transform.RenderTransform;
import java.util.function.LongPredicate;
import org.joml.Matrix4dc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Finds entities by place. {@link #of} asks about the simulation, and {@link #drawn} about the picture.
 *
 * <p>A query finds an entity only if it shares a bit with {@code layers}, of which -1 has all, and passes the filter, if
 * there is one. A filter is asked in no fixed order, about some entities twice and others never. It may run queries into other {@link Hits},
 * but must not change the world. A ray is tested against the entity's own box under its matrix; all else against the box
 * around that along the world's axes. Touching counts. Points are in world space, so relative to the world's origin.
 *
 * <p>Any number of threads may ask at once, each with its own {@link Hits}. These throw {@link IllegalArgumentException} and
 * leave the hits as they were: NaN, a point or a direction that is not finite, a zero direction, and a negative distance,
 * radius or count. During a phase, undeclared access throws {@link IllegalStateException}.
 */
public final class SpatialQueries {
    /**
     * What a system reads to ask {@link #of} the simulation. The loop then makes a transform pass and updates the boxes as
     * that system's phase or fixed step begins, and the system sees the world as it was then, less what has since been
     * destroyed or disabled. So it may also move things, and needs no order against systems that do.
     */
    public static final Resource RESOURCE = Resource.keptBy("SpatialQueries", IndexSystem.KEEPER);

    /** What a system {@linkplain SystemAccess.Builder#include includes} to ask what is {@link #drawn}, and cameras for rays. */
    public static final SystemAccess PICKING = SystemAccess.builder()
            .read(WorldBounds.TYPE, RenderTransform.TYPE, Renderable.TYPE, Cameras.TYPE, DrawnIndexSystem.RESOURCE)
            .build();

    private final Searchable boxes;

    SpatialQueries(Searchable boxes) {
        this.boxes = boxes;
    }

    /**
     * Returns the queries about a world's simulation, the same object each time. They find the enabled entities that have a
     * {@linkplain Volumes volume} or are {@link Renderable}, hidden or not, under their world matrices. Outside a phase, and
     * in an exclusive system, that is as of the last transform pass. Any thread may call this.
     */
    public static SpatialQueries of(World world) {
        return SimulatedBoxes.of(world).queries;
    }

    /**
     * Returns the queries about what a world draws, the same object each time. They find the renderables that were neither
     * hidden nor disabled when bounds were last computed, under their render matrices, in the index that culling uses. Any
     * thread may call this while structure holds still.
     */
    public static SpatialQueries drawn(World world) {
        return DrawnBoxes.of(world).queries;
    }

    /** As {@link #raycast(Vector3fc, Vector3fc, float, int, LongPredicate, Hits)}, with no filter. */
    public boolean raycast(Vector3fc origin, Vector3fc direction, float distance, int layers, Hits hits) {
        return raycast(origin, direction, distance, layers, null, hits);
    }

    /**
     * Finds the first entity along a ray, and returns whether there is one. A ray that starts inside a box hits it at zero.
     *
     * @param direction of any length
     * @param distance how far the ray goes, which may be infinite
     */
    public boolean raycast(
            Vector3fc origin,
            Vector3fc direction,
            float distance,
            int layers,
            @Nullable LongPredicate filter,
            Hits hits) {
        return run(ray(origin, direction, distance, hits), 1, layers, filter, hits) > 0;
    }

    /** As {@link #raycastAll(Vector3fc, Vector3fc, float, int, LongPredicate, Hits)}, with no filter. */
    public int raycastAll(Vector3fc origin, Vector3fc direction, float distance, int layers, Hits hits) {
        return raycastAll(origin, direction, distance, layers, null, hits);
    }

    /** Finds all the entities along a ray, and returns their number. */
    public int raycastAll(
            Vector3fc origin,
            Vector3fc direction,
            float distance,
            int layers,
            @Nullable LongPredicate filter,
            Hits hits) {
        return run(ray(origin, direction, distance, hits), Integer.MAX_VALUE, layers, filter, hits);
    }

    /** As {@link #overlapSphere(Vector3fc, float, int, LongPredicate, Hits)}, with no filter. */
    public int overlapSphere(Vector3fc center, float radius, int layers, Hits hits) {
        return overlapSphere(center, radius, layers, null, hits);
    }

    /** Finds the entities whose boxes come within a radius of a point, and returns their number. */
    public int overlapSphere(Vector3fc center, float radius, int layers, @Nullable LongPredicate filter, Hits hits) {
        return nearest(center, Integer.MAX_VALUE, radius, layers, filter, hits);
    }

    /** As {@link #overlapBox(Vector3fc, Vector3fc, int, LongPredicate, Hits)}, with no filter. */
    public int overlapBox(Vector3fc min, Vector3fc max, int layers, Hits hits) {
        return overlapBox(min, max, layers, null, hits);
    }

    /**
     * Finds the entities whose boxes touch a box along the world's axes, and returns their number.
     *
     * @param min the least corner; both corners may be infinite
     */
    public int overlapBox(Vector3fc min, Vector3fc max, int layers, @Nullable LongPredicate filter, Hits hits) {
        if (!(min.x() <= max.x() && min.y() <= max.y() && min.z() <= max.z())) {
            throw refusal("box", "have its least corner first, and no NaN", text(min) + " to " + text(max));
        }
        return run(begin(hits).box.set(min, max, hits.shift), Integer.MAX_VALUE, layers, filter, hits);
    }

    /** As {@link #overlapFrustum(Matrix4dc, int, LongPredicate, Hits)}, with no filter. */
    public int overlapFrustum(Matrix4dc frustum, int layers, Hits hits) {
        return overlapFrustum(frustum, layers, null, hits);
    }

    /**
     * Finds the entities whose boxes lie wholly outside none of a frustum's six planes, and returns their number. As in
     * culling, that includes a large box that just misses an edge.
     *
     * @param frustum a projection times a view, in OpenGL's depth range, as from {@link Cameras#frustum} or JOML's
     *     {@code perspective(...).lookAt(...)}
     */
    public int overlapFrustum(Matrix4dc frustum, int layers, @Nullable LongPredicate filter, Hits hits) {
        double determinant = frustum.determinant();
        if (!frustum.isFinite() || determinant == 0) {
            throw refusal("frustum", "be finite and have an inverse", "a matrix of determinant " + determinant);
        }
        return run(begin(hits).frustum.set(frustum, hits.shift), Integer.MAX_VALUE, layers, filter, hits);
    }

    /** As {@link #nearest(Vector3fc, int, float, int, LongPredicate, Hits)}, at any distance and with no filter. */
    public int nearest(Vector3fc point, int count, int layers, Hits hits) {
        return nearest(point, count, layers, null, hits);
    }

    /** As {@link #nearest(Vector3fc, int, float, int, LongPredicate, Hits)}, at any distance. */
    public int nearest(Vector3fc point, int count, int layers, @Nullable LongPredicate filter, Hits hits) {
        return nearest(point, count, Float.POSITIVE_INFINITY, layers, filter, hits);
    }

    /** Finds up to {@code count} entities whose boxes are nearest to a point and within a radius, and returns their number. */
    public int nearest(
            Vector3fc point, int count, float radius, int layers, @Nullable LongPredicate filter, Hits hits) {
        checkFinite("point", point);
        checkLength("radius", radius);
        if (count < 0) {
            throw refusal("count", "be zero or more", Integer.toString(count));
        }
        return run(begin(hits).sphere.set(point, radius, hits.shift), count, layers, filter, hits);
    }

    private Search ray(Vector3fc origin, Vector3fc direction, float distance, Hits hits) {
        checkFinite("origin", origin);
        checkFinite("direction", direction);
        if (direction.x() == 0 && direction.y() == 0 && direction.z() == 0) {
            throw refusal("direction", "not be zero", text(direction));
        }
        checkLength("distance", distance);
        return begin(hits).ray.set(origin, direction, distance, hits.shift);
    }

    private int run(Search search, int most, int layers, @Nullable LongPredicate filter, Hits hits) {
        hits.inUse = true;
        try {
            search.run(boxes, most, layers, filter);
        } finally {
            hits.inUse = false;
        }
        return hits.count();
    }

    private Hits begin(Hits hits) {
        if (hits.inUse) {
            throw new IllegalStateException(
                    "A query was given Hits that another is still filling. Give each thread, and each filter, its own.");
        }
        boxes.begin(hits.shift);
        return hits;
    }

    private static void checkFinite(String what, Vector3fc vector) {
        if (!vector.isFinite()) {
            throw refusal(what, "be finite", text(vector));
        }
    }

    private static void checkLength(String what, float length) {
        if (!(length >= 0)) {
            throw refusal(what, "be zero or more", Float.toString(length));
        }
    }

    static String text(Vector3fc vector) {
        return "(" + vector.x() + ", " + vector.y() + ", " + vector.z() + ")";
    }

    private static IllegalArgumentException refusal(String what, String rule, String value) {
        return new IllegalArgumentException("The " + what + " of a query must " + rule + ", but is " + value + ".");
    }
}
