package dev.orrery.examples.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.examples.draw.Form;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.draw.Picture;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.render.DrawList;
import java.awt.image.BufferedImage;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SolarTest {
    /** Returns where the camera sees the craft's hull, which is the first instance within a few metres of it. */
    private static Vector3f hullInView(DrawList list) {
        for (int at = 9; ; at += DrawList.INSTANCE_FLOATS) {
            Vector3f position = new Vector3f(
                    list.matrices().get(at),
                    list.matrices().get(at + 1),
                    list.matrices().get(at + 2));
            if (list.view(new Matrix4x3f()).transformPosition(position).length() < 100) {
                return position;
            }
        }
    }

    @Test
    void theCraftStandsStillOnScreenWhileTheOriginJumpsAlong() {
        try (JobScheduler scheduler = JobScheduler.create(0);
                Simulation simulation = new Simulation(new Solar(), scheduler)) {
            simulation.rehearse();
            Vector3f first = hullInView(simulation.drawList());
            Vector3f expected = simulation.camera().view(new Matrix4x3f()).getTranslation(new Vector3f());
            assertThat(first.distance(expected)).isLessThan(0.001f);
            Set<Vector3f> suns = new HashSet<>();
            for (int tick = 0; tick < 200; tick++) {
                simulation.loop().tick(Simulation.TICK_NANOS);
                assertThat(hullInView(simulation.drawList()).distance(first)).isLessThan(0.001f);
                suns.add(simulation.light(new Vector3f()));
            }
            assertThat(suns).hasSizeGreaterThan(3).allMatch(sun -> sun.length() > 4.4e12f);
            assertThat(simulation.check().isRight()).isTrue();
        }
    }

    @Test
    void fromAfarNeptuneIsABluePatchAndNoMereStar() {
        Solar solar = new Solar();
        try (JobScheduler scheduler = JobScheduler.create(0);
                Simulation simulation = new Simulation(solar, scheduler)) {
            simulation.camera().moveTo(new Vector3f(), 0x1p44f);
            simulation.aim((float) OrbitCamera.WIDTH / OrbitCamera.HEIGHT);
            simulation.rehearse();
            BufferedImage image = Picture.draw(simulation.drawList(), solar.shapes(), simulation.light(new Vector3f()));
            int[] middle = image.getRGB(OrbitCamera.WIDTH / 2 - 1, OrbitCamera.HEIGHT / 2 - 1, 2, 2, null, 0, 2);
            assertThat(IntStream.of(middle)).allMatch(rgb -> (rgb & 255) > 200 && (rgb >> 16 & 255) < 200);
        }
    }

    @Test
    void afterTenMinutesEachPlanetStillCoversTheStraightPieceOfItsRing() {
        double piece = 2 * Math.PI / Form.RING_SEGMENTS;
        int planets = 0;
        for (SolarBodies.Body body : new SolarBodies().all) {
            SolarBodies.Orbit orbit = body.orbit();
            if (orbit != null && orbit.centre() == null) {
                Vector3d at = orbit.position(600, new Vector3d()).rotateX(-orbit.tilt());
                double fromMiddle = Math.IEEEremainder(Math.atan2(at.x, at.z) - piece / 2, piece);
                double beside = at.length() * (Math.cos(fromMiddle) - Math.cos(piece / 2));
                assertThat(beside).isLessThan(body.scale().x());
                planets++;
            }
        }
        assertThat(planets).isEqualTo(8);
    }

    @Test
    void neptunesOrbitIsDrawnWhereItPassesBesideTheCamera() {
        Solar solar = new Solar();
        try (JobScheduler scheduler = JobScheduler.create(0);
                Simulation simulation = new Simulation(solar, scheduler)) {
            simulation.rehearse();
            BufferedImage image = Picture.draw(simulation.drawList(), solar.shapes(), simulation.light(new Vector3f()));
            int background = image.getRGB(0, 200);
            for (int x = 0; x < 380; x += 20) {
                int column = x;
                assertThat(IntStream.range(310, 380)).anyMatch(y -> image.getRGB(column, y) != background);
            }
        }
    }
}
