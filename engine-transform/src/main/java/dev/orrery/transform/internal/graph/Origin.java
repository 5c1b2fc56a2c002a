package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.Entity;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A world's origin, and what it follows. It changes only while nothing else reads {@code LocalTransform}. */
public final class Origin {
    /** The absolute position to which world-space floats are relative. */
    public final Vector3d position = new Vector3d();

    /** The position as of the last transform pass. A pass that finds another computes everything. */
    public final Vector3d ofMatrices = new Vector3d();

    public long followed = Entity.NONE;

    /** How far the followed entity may get along any axis. */
    public double followDistance;

    /** Whether a loop decides when the origin follows. If not, each transform pass does. */
    public boolean followsInLoop;

    public final List<Consumer<Vector3dc>> listeners = new CopyOnWriteArrayList<>();

    /** The position as the listeners know it. It changes only while no other system runs. */
    public final Vector3d announced = new Vector3d();

    private final Vector3d shift = new Vector3d();

    public void moveTo(double x, double y, double z) {
        // Adding zero turns -0 into 0, so that one place has one set of bits.
        position.set(x + 0.0, y + 0.0, z + 0.0);
    }

    public boolean isAnnounced() {
        return announced.equals(position);
    }

    /** Tells every listener of the shift since they last heard, if there is one, and throws what the first threw. */
    public void announce() {
        if (isAnnounced()) {
            return;
        }
        double x = position.x - announced.x;
        double y = position.y - announced.y;
        double z = position.z - announced.z;
        announced.set(position);
        RuntimeException first = null;
        for (int i = 0; i < listeners.size(); i++) {
            try {
                listeners.get(i).accept(shift.set(x, y, z));
            } catch (RuntimeException thrown) {
                first = first != null ? first : thrown;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
