package dev.orrery.examples.scene;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.draw.Shape;
import dev.orrery.examples.scene.SolarBodies.Beacon;
import dev.orrery.examples.scene.SolarBodies.Body;
import dev.orrery.examples.scene.SolarBodies.Orbit;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.Renderables;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformFunction;
import dev.orrery.transform.Transforms;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/**
 * The solar system at true scale and pace, in metres, seen from beside a craft that circles Neptune. Every root has an
 * anchor. For one world at a time.
 */
public final class Solar implements Scene {
    /** Far enough to see all of Neptune's orbit. */
    private static final float FARTHEST = 0x1p45f;

    /** The angle that a unit of a beacon's shape spans, which is about six pixels. */
    private static final float BEACON_ANGLE = 0.006f;

    /** The origin is near the camera, so a size that goes by the distance from it looks the same from anywhere. */
    private static final TransformFunction KEEP_APPARENT_SIZE = (matrix, references) -> {
        float x = matrix.m30();
        float y = matrix.m31();
        float z = matrix.m32();
        matrix.scaling(BEACON_ANGLE * Vector3f.length(x, y, z)).setTranslation(x, y, z);
    };

    private final SolarBodies bodies = new SolarBodies();
    private final long[] entities = new long[bodies.all.size()];

    /** Creates the scene. */
    public Solar() {}

    @Override
    public int size() {
        return entities.length;
    }

    @Override
    public int depth(int body) {
        return bodies.all.get(body).depth();
    }

    @Override
    public boolean isStepped(int body) {
        return body == bodies.craft;
    }

    @Override
    public void pose(int index, double seconds, double[] dest) {
        Body body = bodies.all.get(index);
        Orbit orbit = body.orbit();
        Vector3dc position = orbit == null ? body.position() : orbit.position(seconds, new Vector3d());
        for (int axis = 0; axis < 3; axis++) {
            dest[axis] = position.get(axis);
            dest[3 + axis] = axis == 0 ? Math.sin(body.tilt() / 2) : 0;
            dest[7 + axis] = body.scale().get(axis);
        }
        dest[6] = Math.cos(body.tilt() / 2);
    }

    @Override
    public long[] create(World world) {
        Transforms transforms = Transforms.of(world);
        Renderables renderables = Renderables.of(world);
        double[] exact = new double[LocalTransform.FLOATS];
        float[] pose = new float[LocalTransform.FLOATS];
        for (int body = 0; body < entities.length; body++) {
            long entity = transforms.create(depth(body) == 0 ? Entity.NONE : entities[bodies.craft]);
            entities[body] = entity;
            pose(body, 0, exact);
            for (int i = 0; i < pose.length; i++) {
                pose[i] = (float) exact[i];
            }
            transforms.setPose(entity, pose, 0);
            if (depth(body) == 0) {
                LargeWorld.of(world).setWorldPosition(entity, exact[0], exact[1], exact[2]);
            }
            int mesh = bodies.all.get(body).mesh();
            if (mesh != UNSEEN) {
                show(renderables, entity, mesh);
            }
        }
        for (Beacon beacon : bodies.beacons) {
            long entity = transforms.create(entities[beacon.body()]);
            ComputedTransforms.of(world).set(entity, KEEP_APPARENT_SIZE);
            show(renderables, entity, beacon.mesh());
        }
        world.add(entities[bodies.craft], Interpolated.TYPE);
        return entities.clone();
    }

    private void show(Renderables renderables, long entity, int mesh) {
        Box bounds = bodies.shapes.get(mesh).bounds();
        renderables.add(entity, mesh);
        renderables.setBounds(entity, bounds.min(), bounds.max());
    }

    @Override
    public List<EngineSystem> systems(SceneClock clock) {
        return List.of(
                mover("Craft", Phase.FIXED_UPDATE, bodies.craft, bodies.craft + 1, clock),
                mover("Planets", Phase.UPDATE, 0, bodies.craft, clock));
    }

    /** Returns a system that puts the anchors of a range of bodies on their orbits. */
    private EngineSystem mover(String name, Phase phase, int from, int to, SceneClock clock) {
        SystemAccess access = SystemAccess.builder().write(LocalTransform.TYPE).build();
        Vector3d position = new Vector3d();
        return EngineSystem.of(name, phase, access, (context, dependency) -> {
            LargeWorld large = LargeWorld.of(context.world());
            double seconds =
                    phase == Phase.FIXED_UPDATE ? clock.lastStepSeconds(context.time()) : clock.seconds(context.time());
            for (int body = from; body < to; body++) {
                Orbit orbit = Objects.requireNonNull(bodies.all.get(body).orbit());
                large.setAnchor(entities[body], orbit.position(seconds, position));
            }
            return dependency;
        });
    }

    @Override
    public List<Shape> shapes() {
        return bodies.shapes;
    }

    @Override
    public boolean isBackdrop(int mesh) {
        return mesh == bodies.star || bodies.beacons.stream().anyMatch(beacon -> beacon.mesh() == mesh);
    }

    @Override
    public OrbitCamera camera() {
        return new OrbitCamera(new Vector3f(0, 0.9f, 0), 15, -0.3f, 0.14f, Float.POSITIVE_INFINITY)
                .zoomingOutTo(FARTHEST);
    }

    @Override
    public int cameraParent() {
        return bodies.craft;
    }
}
