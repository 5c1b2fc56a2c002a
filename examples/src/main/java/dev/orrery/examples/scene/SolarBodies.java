package dev.orrery.examples.scene;

import dev.orrery.examples.draw.Form;
import dev.orrery.examples.draw.Shape;
import dev.orrery.examples.draw.Shape.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What the solar scene holds, in metres and seconds. The roots that move come first, and the craft is the last of them. */
final class SolarBodies {
    private static final double DAY = 86_400;
    private static final int STARS = 4000;

    /** About ten light years. */
    private static final double STAR_DISTANCE = 1e17;

    final List<Body> all = new ArrayList<>();
    final List<Shape> shapes = new ArrayList<>();
    final List<Beacon> beacons = new ArrayList<>();
    final int craft;
    /** The mesh key of the fixed stars. */
    final int star;

    private final List<Orbit> rings = new ArrayList<>();

    /** A circle around zero or another orbit's body, tilted about X. At a phase of zero, the body is towards +Z. */
    record Orbit(@Nullable Orbit centre, double radius, double days, double phase, double tilt) {
        Vector3d position(double seconds, Vector3d dest) {
            double angle = phase + 2 * Math.PI * seconds / (days * DAY);
            double z = radius * Math.cos(angle);
            return (centre == null ? dest.set(0) : centre.position(seconds, dest))
                    .add(radius * Math.sin(angle), -z * Math.sin(tilt), z * Math.cos(tilt));
        }
    }

    /** A body that is on an orbit, or else at a position. */
    record Body(int depth, int mesh, @Nullable Orbit orbit, Vector3dc position, double tilt, Vector3dc scale) {}

    /** A patch of light that shows where the Sun or a planet is. It is no body, since its size goes by where the camera is. */
    record Beacon(int body, int mesh) {}

    SolarBodies() {
        planet(5.79e10, 88, 4.4, 7.0, 2.44e6, 0xc9b8a8);
        planet(1.082e11, 224.7, 2.2, 3.4, 6.05e6, 0xf2dca0);
        Orbit earth = planet(1.496e11, 365.25, 1.2, 0, 6.37e6, 0x4f9dff);
        ball(new Orbit(earth, 3.844e8, 27.3, 0, 0.09), 1.74e6, 0xe6e6ee);
        planet(2.279e11, 687, 5.1, 1.85, 3.39e6, 0xf0704a);
        planet(7.785e11, 4333, 1.9, 1.3, 6.99e7, 0xe8b088);
        planet(1.434e12, 10_759, 4.0, 2.5, 5.82e7, 0xf2c879);
        planet(2.871e12, 30_687, 2.6, 0.77, 2.54e7, 0x9fe8e4);
        Orbit neptune = planet(4.495e12, 60_190, 0, 1.77, 2.46e7, 0x4f7dff);
        ball(new Orbit(neptune, 3.548e8, -5.877, 2.9, 0.2), 1.35e6, 0xe8d8d0);

        craft = all.size();
        Orbit parked = new Orbit(neptune, 1.4e8, 1.457, -0.62, -0.16);
        all.add(new Body(0, Scene.UNSEEN, parked, new Vector3d(), 0, new Vector3d(1)));
        addCraftParts();

        beacon(0xffd9a0, 2);
        fixed(shape(new Part(Form.LAMP, 0xffe8b0, 1), new Part(Form.GLOW, 0xffd9a0, 110)), new Vector3d(), 0, 6.96e8);
        int ring = shape(new Part(Form.RING, 0x1c2438, 1));
        rings.forEach(orbit -> fixed(ring, new Vector3d(), orbit.tilt(), orbit.radius()));
        star = shape(new Part(Form.SPECK, 0xdde4ff, 1));
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < STARS; i++) {
            Vector3d at = new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
            fixed(star, at.normalize(STAR_DISTANCE), 0, random.nextDouble(1e12, 3.5e12));
        }
    }

    private void addCraftParts() {
        int foil = shape(new Part(Form.BOX, 0xe0b040, 0.5f));
        int metal = shape(new Part(Form.BOX, 0xd0d4dc, 0.5f));
        int cells = shape(new Part(Form.BOX, 0x8fb4d8, 0.5f));
        part(foil, 0, 0, 0, 1.2, 1.2, 1.6);
        part(metal, 0, 0, 0.95, 0.5, 0.5, 0.3);
        part(metal, 0, 0, 0, 7, 0.06, 0.06);
        part(metal, 0.3, 1.2, 0, 0.03, 1.2, 0.03);
        part(metal, 0.3, 1.8, 0, 0.5, 0.03, 0.03);
        for (int side = -1; side <= 1; side += 2) {
            for (int panel = 0; panel < 3; panel++) {
                part(cells, side * (1.4 + 0.9 * panel), 0, 0.05, 0.84, 1.1, 0.02);
            }
        }
    }

    private Orbit planet(double distance, double days, double phase, double degrees, double radius, int rgb) {
        // A ring is straight between its corners, and from nearby would be seen to miss a planet that is not at one.
        double piece = 2 * Math.PI / Form.RING_SEGMENTS;
        Orbit orbit = new Orbit(null, distance, days, piece * Math.rint(phase / piece), Math.toRadians(degrees));
        rings.add(orbit);
        beacon(rgb, 1);
        ball(orbit, radius, rgb);
        return orbit;
    }

    /** Marks the body that is added next. */
    private void beacon(int rgb, float size) {
        beacons.add(new Beacon(all.size(), shape(new Part(Form.GLOW, rgb, size))));
    }

    /** At true scale a body is soon smaller than a pixel, so a speck marks it from afar. */
    private void ball(Orbit orbit, double radius, int rgb) {
        int mesh = shape(new Part(Form.BALL, rgb, 1), new Part(Form.SPECK, rgb, 100));
        all.add(new Body(0, mesh, orbit, new Vector3d(), 0, new Vector3d(radius)));
    }

    private void fixed(int mesh, Vector3dc position, double tilt, double radius) {
        all.add(new Body(0, mesh, null, position, tilt, new Vector3d(radius)));
    }

    private void part(int mesh, double x, double y, double z, double width, double height, double length) {
        all.add(new Body(1, mesh, null, new Vector3d(x, y, z), 0, new Vector3d(width, height, length)));
    }

    private int shape(Part... parts) {
        shapes.add(new Shape(List.of(parts)));
        return shapes.size() - 1;
    }
}
