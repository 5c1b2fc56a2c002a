package dev.orrery.examples.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.World;
import dev.orrery.examples.gltf.Models;
import dev.orrery.examples.scene.ModelCopies.Style;
import dev.orrery.gltf.GltfReader;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import java.util.HashSet;
import java.util.Set;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;

class ModelCopiesTest {
    private static Scene robots(int copies, Style style) {
        return new ModelCopies(GltfReader.read(Models.ROBOT), copies, style);
    }

    @Test
    void boxesFollowTheScenesFormulasPastTheEndOfALoop() {
        try (JobScheduler jobs = JobScheduler.create(1);
                Simulation simulation = new Simulation(robots(9, Style.BOXES), jobs)) {
            simulation.rehearse();
            simulation.rehearse();
            for (int tick = 0; tick < 70; tick++) {
                simulation.loop().tick(Simulation.TICK_NANOS);
                assertThat(simulation.check().error()).isLessThan(2e-6);
            }
        }
    }

    @Test
    void meshesHaveTintsOfTheirOwnAndFadeToTheNextClipWithoutAPop() {
        try (JobScheduler jobs = JobScheduler.create(0);
                Simulation simulation = new Simulation(robots(5, Style.MESHES), jobs)) {
            World world = simulation.loop().world();
            long leg = Names.of(world).find(simulation.entity(0), "LeftLeg");
            float before = 0;
            for (int tick = 0; tick < 270; tick++) {
                simulation.loop().tick(Simulation.TICK_NANOS);
                float swing = Transforms.of(world).rotation(leg, new Quaternionf()).x;
                assertThat(Math.abs(swing - before)).isLessThanOrEqualTo(tick < 235 ? 0 : 0.05f);
                before = swing;
            }
            assertThat(before).as("half a second into the walk").isLessThan(-0.2f);

            Set<Float> reds = new HashSet<>();
            for (int i = 0; i < simulation.drawList().instanceCount(); i++) {
                reds.add(world.getFloat(simulation.drawList().entity(i), Tint.TYPE, 0));
            }
            assertThat(simulation.drawList().instanceCount()).isEqualTo(10);
            assertThat(reds).hasSize(5);
        }
    }
}
