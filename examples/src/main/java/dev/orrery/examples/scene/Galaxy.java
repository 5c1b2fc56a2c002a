package dev.orrery.examples.scene;

import dev.orrery.ecs.World;
import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.draw.Shape;
import dev.orrery.loop.EngineSystem;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Quaterniond;
import org.joml.Vector3f;

/**
 * The built-in scene: a home star system at the origin, whose planets move in the fixed step, in front of a spiral
 * galaxy of smaller ones. It is the same in every run.
 */
public final class Galaxy implements Scene {
    /** The star systems that make about a million bodies. */
    public static final int DEFAULT_SYSTEMS = 10_000;

    /** The levels of the hierarchy: the galaxy, stars, planets and moons. */
    public static final int LEVELS = 4;

    private static final int PLANETS = 9;
    private static final int MOONS = 10;
    private static final int STILL = -1;
    private static final double RADIUS = 900;

    /** Distance from the sun, radius, angle at time zero, and number of moons. */
    private static final double[][] HOME_PLANETS = {
        {4.2, 0.42, 5.5, 0},
        {6.4, 0.62, 1.1, 1},
        {9.2, 0.8, 3.55, 2},
        {12.4, 0.6, -0.35, 2},
        {16.5, 1.35, 0.95, 5},
        {21, 1.0, 3.8, 4}
    };

    private static final int HOME_BODIES = homeBodies();

    private final SplittableRandom random = new SplittableRandom(1704);
    private final Quaterniond rotation = new Quaterniond();
    private final float[] poses;
    private final byte[] depths;
    private final short[] gears;
    private final byte[] looks;
    /** The radius in the world of the latest body at each depth, which is the scale that its children inherit. */
    private final double[] radii = new double[LEVELS];

    private int size;

    /** Lays out a galaxy of that many star systems. */
    public Galaxy(int systems) {
        int bodies = Math.toIntExact(sizeOf(systems));
        poses = new float[bodies * LocalTransform.FLOATS];
        depths = new byte[bodies];
        gears = new short[bodies];
        looks = new byte[bodies];
        Arrays.fill(looks, (byte) UNSEEN);
        addHome();
        rotation.rotationXYZ(0.36, 0, -0.22);
        add(0, 730, -400, -2150, 1, STILL);
        for (int i = 0; i < systems; i++) {
            addSystem();
        }
    }

    /** Returns the number of bodies in a galaxy of that many star systems. */
    public static long sizeOf(int systems) {
        return HOME_BODIES + 1 + systems * (1L + PLANETS * (1 + MOONS));
    }

    private static int homeBodies() {
        int bodies = 1;
        for (double[] planet : HOME_PLANETS) {
            bodies += 2 + 2 * (int) planet[3];
        }
        return bodies;
    }

    private void addHome() {
        rotation.rotationZ(-0.06);
        add(0, 0, 0, 0, 2.1, STILL);
        show(Look.SUN);
        for (int i = 0; i < HOME_PLANETS.length; i++) {
            double[] planet = HOME_PLANETS[i];
            addRing(1, planet[0]);
            show(Look.PLANET_ORBIT);
            tilt(0.2);
            addOrbiting(1, planet[0], planet[2], 0, planet[1], 9 / Math.pow(planet[0], 1.5));
            show(Look.HOME_PLANETS.get(i));
            for (int moon = 0; moon < planet[3]; moon++) {
                double distance = planet[1] * 1.5 + 0.2 + 0.36 * moon;
                addRing(2, distance);
                show(Look.MOON_ORBIT);
                addOrbiting(2, distance, anyAngle(), 0, random.nextDouble(0.1, 0.17), 2.4 / distance);
                show(Look.MOON);
            }
        }
    }

    private void addRing(int depth, double radius) {
        rotation.identity();
        add(depth, 0, 0, 0, radius, STILL);
    }

    private void addSystem() {
        boolean inBulge = random.nextInt(6) == 0;
        double distance = RADIUS * (inBulge ? 0.13 * Math.abs(random.nextGaussian()) : random.nextDouble(0.1, 1));
        double angle = anyAngle();
        if (!inBulge && random.nextInt(5) > 0) {
            angle = Math.PI * random.nextInt(2) + 3.1 * Math.log(distance / RADIUS) + 0.24 * random.nextGaussian();
        }
        double height = random.nextGaussian() * RADIUS * (inBulge ? 0.035 : 0.012);
        tilt(0.6);
        addOrbiting(1, distance, angle, height, 0.35 + 1.1 * Math.pow(random.nextDouble(), 8), OrbitSystem.speed(0));
        boolean old = distance < RADIUS * random.nextDouble(0.1, 0.5);
        show(old ? Look.OLD_STAR : Look.YOUNG_STAR);
        Look dust = old ? Look.WARM_DUST : random.nextInt(9) == 0 ? Look.ROSY_DUST : Look.COLD_DUST;
        for (int planet = 0; planet < PLANETS; planet++) {
            double orbit = 5 + 3.5 * (planet + random.nextDouble());
            tilt(0.6);
            addOrbiting(2, orbit, anyAngle(), 0, random.nextDouble(0.15, 0.3), 20 / Math.pow(orbit, 1.5));
            show(dust);
            for (int moon = 0; moon < MOONS; moon++) {
                double reach = 1 + 0.6 * (moon + random.nextDouble());
                addOrbiting(3, reach, anyAngle(), 0, random.nextDouble(0.06, 0.12), 3 / reach);
                show(dust);
            }
        }
    }

    private void show(Look look) {
        looks[size - 1] = look.key();
    }

    private double anyAngle() {
        return random.nextDouble(2 * Math.PI);
    }

    private void tilt(double most) {
        rotation.rotationYXZ(anyAngle(), random.nextDouble(most), 0);
    }

    private void addOrbiting(int depth, double distance, double angle, double height, double radius, double speed) {
        add(depth, distance * Math.cos(angle), height, distance * Math.sin(angle), radius, OrbitSystem.gearFor(speed));
    }

    /** Adds a body with the current rotation. Lengths are in the world's units. */
    private void add(int depth, double x, double y, double z, double radius, int gear) {
        double unit = depth == 0 ? 1 : radii[depth - 1];
        radii[depth] = radius;
        double scale = radius / unit;
        double[] pose = {
            x / unit, y / unit, z / unit, rotation.x, rotation.y, rotation.z, rotation.w, scale, scale, scale
        };
        for (int i = 0; i < pose.length; i++) {
            poses[size * LocalTransform.FLOATS + i] = (float) pose[i];
        }
        depths[size] = (byte) depth;
        gears[size++] = (short) gear;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int depth(int body) {
        return depths[body];
    }

    @Override
    public boolean isStepped(int body) {
        return body < HOME_BODIES && depths[body] == 1 && gears[body] != STILL;
    }

    @Override
    public void pose(int body, double seconds, double[] dest) {
        for (int i = 0; i < LocalTransform.FLOATS; i++) {
            dest[i] = poses[body * LocalTransform.FLOATS + i];
        }
        if (gears[body] != STILL && seconds != 0) {
            double distance = Math.sqrt(dest[0] * dest[0] + dest[2] * dest[2]);
            double angle = Math.atan2(dest[0], dest[2]) + OrbitSystem.speed(gears[body]) * seconds;
            dest[0] = distance * Math.sin(angle);
            dest[2] = distance * Math.cos(angle);
        }
    }

    @Override
    public long[] create(World world) {
        Transforms transforms = Transforms.of(world);
        Renderables renderables = Renderables.of(world);
        List<Box> bounds = shapes().stream().map(Shape::bounds).toList();
        long[] entities = new long[size()];
        long[] ancestors = new long[LEVELS];
        double[] exact = new double[LocalTransform.FLOATS];
        float[] pose = new float[LocalTransform.FLOATS];
        for (int body = 0; body < entities.length; body++) {
            long entity = transforms.create();
            entities[body] = entity;
            ancestors[depth(body)] = entity;
            pose(body, 0, exact);
            for (int i = 0; i < pose.length; i++) {
                pose[i] = (float) exact[i];
            }
            transforms.setPose(entity, pose, 0);
            if (gears[body] != STILL) {
                OrbitSystem.launch(world, entity, isStepped(body), gears[body], poses, body * LocalTransform.FLOATS);
            }
            if (isStepped(body)) {
                world.add(entity, Interpolated.TYPE);
            }
            int mesh = looks[body];
            if (mesh != UNSEEN) {
                renderables.add(entity, mesh);
                renderables.setBounds(
                        entity, bounds.get(mesh).min(), bounds.get(mesh).max());
            }
            if (depth(body) > 0) {
                Hierarchy.of(world).setParent(entity, ancestors[depth(body) - 1]);
            }
        }
        return entities;
    }

    @Override
    public List<EngineSystem> systems(SceneClock clock) {
        return List.of(new OrbitSystem(clock, true), new OrbitSystem(clock, false));
    }

    @Override
    public List<Shape> shapes() {
        return Look.shapes();
    }

    @Override
    public OrbitCamera camera() {
        return new OrbitCamera(new Vector3f(5, 1.5f, 0), 45, 0, 0.33f, 3500);
    }
}
