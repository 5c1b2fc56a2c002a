package dev.orrery.examples.select;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.scene.Simulation;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.TransformFunction;
import dev.orrery.transform.Transforms;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/** Flies a simulation's camera to a selection, with which it then stays. Use it between ticks. */
public final class Flight {
    /** How long a flight takes, however far it goes. */
    public static final double SECONDS = 1.5;

    /** The camera stops at this many times the selection's diagonal. */
    private static final float ROOM = 2;

    /** Takes a body's place, but not its turn or its size. */
    private static final TransformFunction RIDE = (matrix, references) -> matrix.setTranslation(
            references.get(0).m30(), references.get(0).m31(), references.get(0).m32());

    private final Simulation simulation;
    private final World world;
    private final OrbitCamera camera;
    private long carrier = Entity.NONE;

    // The camera's target, relative to the carrier, and its distance.
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Vector3f target = new Vector3f();
    private float fromDistance;
    private float toDistance;

    private double flown = SECONDS;

    /** Creates a flight that has not begun. */
    public Flight(Simulation simulation) {
        this.simulation = simulation;
        world = simulation.loop().world();
        camera = simulation.camera();
    }

    /** Sets off, unless nothing is selected. */
    public void begin(Selection selection) {
        if (selection.count() == 0) {
            return;
        }
        Hierarchy hierarchy = Hierarchy.of(world);
        long host = selection.entity(0);
        while (selection.count() > 1 && hierarchy.parent(host) != Entity.NONE) {
            host = hierarchy.parent(host);
        }
        Vector3f hostAt = drawnAt(host);
        from.set(camera.target())
                .add(drawnAt(hierarchy.parent(simulation.eye())).sub(hostAt));
        fromDistance = camera.distance();
        Box bounds = selection.boundsAround(hostAt);
        to.set(bounds.centre());
        float size = bounds.size().length();
        toDistance = size > 0 ? ROOM * size : fromDistance;
        flown = 0;

        carrier = carrier != Entity.NONE ? carrier : Transforms.of(world).create();
        ComputedTransforms.of(world).set(carrier, RIDE, host);
        hierarchy.setParent(simulation.eye(), carrier);
    }

    private Vector3f drawnAt(long entity) {
        return entity == Entity.NONE
                ? new Vector3f()
                : Transforms.of(world).renderMatrix(entity, new Matrix4x3f()).getTranslation(new Vector3f());
    }

    /** Moves the camera on. What is left of the way shrinks by factors, so that a far body grows at an even pace. */
    public void advance(double seconds) {
        if (flown >= SECONDS) {
            return;
        }
        flown = Math.min(SECONDS, flown + seconds);
        double time = flown / SECONDS;
        double way = 1 + ((double) from.distance(to) + Math.abs(fromDistance - toDistance)) / toDistance;
        float left = (float) ((Math.pow(1 + way, 1 - time * time * (3 - 2 * time)) - 1) / way);
        camera.moveTo(to.lerp(from, left, target), toDistance + left * (fromDistance - toDistance));
    }
}
