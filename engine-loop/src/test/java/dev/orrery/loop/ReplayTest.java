package dev.orrery.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.WorldSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static EngineLoop loopWith(Consumer<SystemContext> body) {
        EngineLoop.Builder builder = EngineLoop.builder().workers(0).fixedRate(1);
        for (Phase phase : List.of(Phase.FIXED_UPDATE, Phase.UPDATE)) {
            builder.add(
                    EngineSystem.of(phase.name(), phase, SystemAccess.builder().build(), (context, dependency) -> {
                        body.accept(context);
                        return dependency;
                    }));
        }
        return builder.build();
    }

    @Test
    void aReplayRunsTheLastStepsWithTheirNumbersAndNothingElse() {
        List<String> runs = new ArrayList<>();
        try (EngineLoop loop = loopWith(context -> runs.add(context.time().stepCount() + " "
                + context.time().seconds() + " " + context.time().isReplaying()))) {
            loop.tick(3_500_000_000L);
            CommandBuffer commands = loop.world().newCommandBuffer();
            commands.create();
            commands.submit();
            runs.clear();

            loop.replay(2);

            assertThat(runs).containsExactly("2 2.0 true", "3 3.0 true");
            assertThat(loop.world().entityCount()).isZero();
            assertThat(loop.time().alpha()).isEqualTo(0.5f);
            assertThat(loop.time().tickCount()).isOne();
            loop.tick(500_000_000);
            assertThat(runs).endsWith("4 4.0 false", "4 4.0 false");
            assertThatIllegalArgumentException().isThrownBy(() -> loop.replay(5));
            assertThatIllegalArgumentException().isThrownBy(() -> loop.replay(-1));
        }
    }

    @Test
    void aSystemThatIsNotExclusiveCannotSnapshotAndItsFailureLeavesTheClockAsItWas() {
        try (EngineLoop loop = loopWith(context -> {
            if (context.time().isReplaying()) {
                context.world().snapshot(new WorldSnapshot());
            }
        })) {
            loop.tick(3_000_000_000L);

            assertThatExceptionOfType(SystemFailedException.class)
                    .isThrownBy(() -> loop.replay(3))
                    .withStackTraceContaining("EXCLUSIVE");

            loop.tick(1_000_000_000);
            assertThat(loop.time().stepCount()).isEqualTo(4);
        }
    }
}
