package dev.orrery.animation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.jobs.JobScheduler;
import dev.orrery.testing.ChildJvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrowdTest {
    private static List<Object> bitsAfterSomeTicks(int workers) {
        try (Crowd crowd = new Crowd(1100, workers)) {
            for (int tick = 0; tick < 10; tick++) {
                crowd.tick();
            }
            return crowd.bits();
        }
    }

    @Test
    void posesPalettesAndEventsHaveTheSameBitsForAnyNumberOfWorkers() {
        List<Object> alone = bitsAfterSomeTicks(0);
        assertThat(alone.get(0)).as("the hash of the events").isNotEqualTo(0L);
        assertThat(bitsAfterSomeTicks(1).equals(alone)).isTrue();
        assertThat(bitsAfterSomeTicks(7).equals(alone)).isTrue();
    }

    @Test
    void workersCanHelpWithoutALoop() {
        Puppet p = new Puppet(Puppet.slide("reach", "arm", 1, 1).build());
        p.animators.play(p.root, "reach");
        long[] crowd = LongStream.range(0, 1500)
                .map(i -> p.hierarchy.duplicate(p.root))
                .toArray();
        try (JobScheduler jobs = JobScheduler.builder().workers(2).build()) {
            p.system.advance(p.world, 0.25, jobs);
        }
        assertThat(LongStream.of(crowd)).allMatch(character -> p.x(p.names.find(character, "arm")) == 0.25f);
    }

    /** The ticks run in a JVM of their own, with only the first compiler, whose code hides no allocation. */
    @Test
    void aSteadyTickAllocatesNothingAndLoadsNoClassThatUsesUnsafe(@TempDir Path folder) throws Exception {
        List<String> lines = ChildJvm.run(folder, "-XX:TieredStopAtLevel=1 -verbose:class", Crowd.class);
        assertThat(lines).filteredOn(line -> !line.startsWith("[")).contains("0 bytes for 2200 matrices a tick");
        assertThat(lines)
                .filteredOn(line -> line.contains(" org.joml."))
                .isNotEmpty()
                .noneMatch(line -> line.contains("MemUtil"));
    }
}
