package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.system;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.jobs.JobHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class IdleSystemTest {
    private final List<String> log = new ArrayList<>();
    private BooleanSupplier idle = () -> true;

    private EngineLoop threeInARow() {
        EngineSystem first =
                system("First", SystemAccess.NONE, context -> context.jobs().schedule(() -> log.add("first")));
        EngineSystem last = EngineSystem.of("Last", Phase.UPDATE, SystemAccess.NONE, (context, dependency) -> {
            dependency.complete();
            log.add("last");
            return dependency;
        });
        EngineSystem middle = new EngineSystem() {
            @Override
            public Phase phase() {
                return Phase.UPDATE;
            }

            @Override
            public SystemAccess access() {
                return SystemAccess.NONE;
            }

            @Override
            public boolean isIdle() {
                return idle.getAsBoolean();
            }

            @Override
            public JobHandle update(SystemContext context, JobHandle dependency) {
                return context.jobs().schedule(() -> log.add("middle"));
            }
        };
        return EngineLoop.builder()
                .workers(0)
                .add(first)
                .add(middle)
                .add(last)
                .order(first, middle)
                .order(middle, last)
                .build();
    }

    @Test
    void anIdleSystemIsLeftOutAndStillOrdersThoseAroundIt() {
        try (EngineLoop loop = threeInARow()) {
            loop.tick(STEP);
            idle = () -> false;
            loop.tick(STEP);
        }
        assertThat(log).containsExactly("first", "last", "first", "middle", "last");
    }

    @Test
    void aSystemThatThrowsWhenAskedFailsAsItsUpdateWould() {
        RuntimeException failure = new IllegalStateException();
        try (EngineLoop loop = threeInARow()) {
            idle = () -> {
                throw failure;
            };
            assertThatThrownBy(() -> loop.tick(STEP))
                    .isInstanceOf(SystemFailedException.class)
                    .cause()
                    .isSameAs(failure);
            idle = () -> true;
            loop.tick(STEP);
        }
        assertThat(log).containsExactly("first", "first", "last");
    }
}
