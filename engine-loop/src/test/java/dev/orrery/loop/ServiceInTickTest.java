package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.heat;
import static dev.orrery.loop.Fixtures.tickOnce;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceInTickTest {
    private final World world = new World();
    private final long entity = world.create(HEAT);

    private StringBuilder plainService() {
        return world.service(StringBuilder.class, unused -> new StringBuilder());
    }

    private String readingService() {
        return world.service(String.class, owner -> plainService() + "heat " + heat(owner, entity));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFactoryThatWouldWaitForTheSystemsJobsIsRefusedUntilTheTickIsOver(int workers) {
        tickOnce(world, workers, EngineSystem.of("Asker", Phase.UPDATE, writes(HEAT), (context, dependency) -> {
            JobHandle job = context.jobs().schedule(this::plainService, dependency);
            assertThatIllegalStateException()
                    .isThrownBy(this::readingService)
                    .withMessageContainingAll("factory", "attach()");
            assertThat(heat(world, entity)).isZero();
            return job;
        }));

        assertThat(readingService()).startsWith("heat 0");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theFirstCallWaitsForNoJobAndAJobGetsTheSameService(int workers) {
        List<StringBuilder> found = new CopyOnWriteArrayList<>();
        tickOnce(world, workers, EngineSystem.of("Asker", Phase.UPDATE, writes(HEAT), (context, dependency) -> {
            CompletableFuture<Void> later = new CompletableFuture<>();
            JobHandle job = context.jobs()
                    .schedule(
                            () -> found.add(plainService()),
                            context.jobs().scheduler().fromCompletionStage(later));
            found.add(plainService());
            later.complete(null);
            return job;
        }));

        assertThat(found).hasSize(2).containsOnly(plainService());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anotherWorldsFactoryThatWouldWaitForAJobThatNeedsItIsRefused(int workers) {
        World other = new World();
        CompletableFuture<Void> inFactory = new CompletableFuture<>();
        tickOnce(world, workers, EngineSystem.of("Asker", Phase.UPDATE, writes(HEAT), (context, dependency) -> {
            JobHandle job = context.jobs()
                    .schedule(
                            () -> other.service(String.class, unused -> "of the job"),
                            context.jobs().scheduler().fromCompletionStage(inFactory));
            assertThatIllegalStateException()
                    .isThrownBy(() -> other.service(String.class, unused -> {
                        inFactory.complete(null);
                        return "heat " + heat(world, entity);
                    }))
                    .withMessageContainingAll("factory", "attach()");
            return job;
        }));

        assertThat(other.service(String.class, unused -> "late")).isEqualTo("of the job");
    }

    @Test
    void factoriesOfTwoWorldsMayAskEachOthersWorldAtOnce() {
        World other = new World();
        CountDownLatch bothInside = new CountDownLatch(2);
        List<CompletableFuture<String>> askers = List.of(List.of(world, other), List.of(other, world)).stream()
                .map(pair -> CompletableFuture.supplyAsync(
                        () -> pair.get(0).service(String.class, unused -> {
                            bothInside.countDown();
                            assertThatCode(bothInside::await).doesNotThrowAnyException();
                            return "got " + pair.get(1).service(Integer.class, asked -> 1);
                        }),
                        task -> new Thread(task).start()))
                .toList();
        assertThat(askers).extracting(CompletableFuture::join).containsOnly("got 1");
    }
}
