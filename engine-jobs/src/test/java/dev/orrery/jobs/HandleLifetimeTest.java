package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.assertFailsWith;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How long a scope's handle stands for its own job. */
class HandleLifetimeTest {
    private final JobScheduler jobs = JobScheduler.create(0);
    private final JobScope scope = jobs.newScope();
    private final AtomicInteger ran = new AtomicInteger();

    @AfterEach
    void close() {
        jobs.close();
    }

    /** Runs rounds of one job, and returns their handles. */
    private List<JobHandle> rounds(int count) {
        List<JobHandle> handles = new ArrayList<>();
        for (int round = 0; round < count; round++) {
            handles.add(scope.schedule(NOTHING));
            scope.completeAll();
        }
        return handles;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void inEachOfTheNextEightRoundsItTellsOfItsOwnJobAndTouchesNoOther(int later) {
        rounds(50);
        IOException cause = new IOException("old");
        JobHandle succeeded = scope.schedule(NOTHING);
        JobHandle failed = scope.schedule(throwing(cause));
        JobHandle dependency = scope.schedule(NOTHING, failed);
        assertThatThrownBy(scope::completeAll).hasCause(cause);
        rounds(later - 1);

        IntStream.range(0, 100).forEach(i -> scope.schedule(ran::incrementAndGet));
        assertThat(succeeded.cancel()).isFalse();
        assertThat(succeeded.status()).isEqualTo(JobStatus.SUCCEEDED);
        assertFailsWith(failed, cause);
        assertThat(jobs.schedule(NOTHING, dependency).status()).isEqualTo(JobStatus.FAILED);
        scope.completeAll();
        assertThat(ran).hasValue(100);
    }

    @Test
    void anyUseInThoseRoundsMakesItLastForever() {
        List<Consumer<JobHandle>> uses = List.of(
                JobHandle::isDone,
                JobHandle::status,
                JobHandle::complete,
                JobHandle::cancel,
                JobHandle::keep,
                JobHandle::toCompletionStage,
                handle -> handle.tryComplete(Duration.ZERO),
                handle -> jobs.schedule(NOTHING, handle),
                handle -> jobs.combine(handle));
        for (Consumer<JobHandle> use : uses) {
            JobHandle old = rounds(8).get(0);
            use.accept(old);
            assertThat(rounds(100)).doesNotContain(old);
            assertThat(old.status()).isEqualTo(JobStatus.SUCCEEDED);
        }
    }

    @Test
    void oneThatIsUsedOnlyInItsOwnRoundIsRecycled() {
        JobHandle old = scope.schedule(NOTHING);
        old.complete();
        scope.completeAll();
        assertThat(rounds(100)).contains(old);
    }

    @Test
    void aWaiterThatIsBusyForManyRoundsStillLearnsOfItsOwnJob() throws Exception {
        try (BlockingJob blocker = new BlockingJob()) {
            jobs.schedule(blocker);
            IOException cause = new IOException("awaited");
            JobHandle awaited = scope.schedule(throwing(cause));
            Outsider waiter = Outsider.start(() -> assertFailsWith(awaited, cause));
            blocker.awaitEntered();
            assertThatThrownBy(scope::completeAll).hasCause(cause);
            assertThat(rounds(100)).doesNotContain(awaited);
            blocker.open();
            waiter.join();
        }
    }

    @Test
    void roundsOfRandomSizesNeverShareAHandleWithTheEightBefore() {
        SplittableRandom random = new SplittableRandom(8);
        Map<JobHandle, Integer> lastRound = new HashMap<>();
        for (int round = 0; round < 400; round++) {
            for (int i = random.nextInt(1 << random.nextInt(9)); i >= 0; i--) {
                Integer before = lastRound.put(scope.schedule(NOTHING), round);
                assertThat(before == null || round - before > 8).isTrue();
            }
            scope.completeAll();
        }
        assertThat(lastRound).hasSizeLessThan(2_000);
    }

    @Test
    void aScopeGivesBackTheMemoryOfOneHugeRound() {
        IntStream.range(0, 100_000).forEach(i -> scope.schedule(NOTHING));
        scope.completeAll();
        JobHandle recent = rounds(300).get(295);
        assertThat(scope.nodes.capacity()).isLessThan(5_000);
        assertThat(recent.status()).isEqualTo(JobStatus.SUCCEEDED);
    }
}
