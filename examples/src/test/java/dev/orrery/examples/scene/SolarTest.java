package dev.orrery.examples.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.examples.draw.Picture;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.render.DrawList;
import java.awt.image.BufferedImage;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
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
