package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.tickOnce;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScratch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a step may do, and what it sees, is the same whether it runs inline or is shared. */
class StageSizeTest {
    private final World world = new World();

    private static Stage stage(int rows, Runnable work) {
        return new Stage(JobOptions.named("work")) {
            @Override
            protected boolean begin() {
                return true;
            }

            @Override
            protected boolean step(int index) {
                share(options, 2, rows, (from, to) -> work.run());
                return false;
            }
        };
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100_000})
    void aStepHasScratchOfItsOwn(int rows) {
        JobScratch<int[]> scratch = new JobScratch<>(() -> new int[1]);
        Stage stage = stage(rows, () -> scratch.get()[0] = -1);
        tickOnce(world, 0, system("Caller", SystemAccess.NONE, context -> {
            int[] own = scratch.get();
            own[0] = 42;
            stage.run(context.jobs());
            assertThat(own[0]).isEqualTo(42);
        }));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100_000})
    void aStepWaitsForEarlierSystemsEvenIfItTouchesNoComponent(int rows) {
        int[] outside = new int[2];
        Stage stage = stage(rows, () -> outside[1] = outside[0]);
        tickOnce(
                world,
                0,
                system("Earlier", writes(HEAT), context -> context.jobs().schedule(() -> outside[0] = 1)),
                system("Later", writes(HEAT), context -> stage.run(context.jobs())));
        assertThat(outside[1]).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 100_000})
    void aStepMayNotChangeStructureEvenInAnExclusiveSystem(int rows) {
        Stage stage = stage(rows, world::create);
        EngineSystem exclusive = system("Exclusive", SystemAccess.EXCLUSIVE, context -> stage.run(context.jobs()));
        assertThatThrownBy(() -> tickOnce(world, 0, exclusive)).hasStackTraceContaining("structure is frozen");
        assertThat(world.entityCount()).isZero();
    }
}
