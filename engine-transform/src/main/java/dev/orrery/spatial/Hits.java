package dev.orrery.spatial;

import dev.orrery.render.internal.index.BoxSearch;
import dev.orrery.render.internal.index.Found;
import dev.orrery.render.internal.index.FrustumSearch;
import dev.orrery.render.internal.index.RaySearch;
import dev.orrery.render.internal.index.SphereSearch;
import java.util.Objects;
import org.joml.Vector3d;

/**
 * What the last query that was given this object found: nearest first, and among equal distances in ascending order of
 * entity. Keep one and use it again, and a query allocates nothing once it has room for the most hits so far. It is for one
 * thread at a time. An index that is not below {@link #count()} throws {@link IndexOutOfBoundsException}.
 */
public final class Hits {
    final Found found = new Found();
    final RaySearch ray = new RaySearch(found);
    final SphereSearch sphere = new SphereSearch(found);
    final BoxSearch box = new BoxSearch(found);
    final FrustumSearch frustum = new FrustumSearch(found);

    /** What the query adds to its points. */
    final Vector3d shift = new Vector3d();

    /** Set while a query fills it. */
    boolean inUse;

    /** Creates an empty list. */
    public Hits() {}

    /** Returns the number of hits. */
    public int count() {
        return found.count;
    }

    /** Returns a hit's entity. */
    public long entity(int index) {
        return found.entities[Objects.checkIndex(index, found.count)];
    }

    /**
     * Returns how far a hit's box is from the point, or along the ray, in the world's units. It is zero from inside the box,
     * and for every hit of a box or a frustum.
     */
    public float distance(int index) {
        return found.distances[Objects.checkIndex(index, found.count)];
    }
}
