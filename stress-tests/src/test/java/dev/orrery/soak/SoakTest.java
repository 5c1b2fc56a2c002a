package dev.orrery.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SoakTest {
    @Test
    void randomGraphsRunOrSkipEveryJobOnceAtEveryWorkerCount() throws InterruptedException {
        List<String> lines = new ArrayList<>();
        assertThat(new Soak(20_261_225, lines::add).run(300_000)).isGreaterThanOrEqualTo(300_000);
        assertThat(lines.subList(0, 4)).noneMatch(line -> line.matches(".* 0 (ran|skipped|threw|cancelled).*"));
        assertThat(lines.get(4)).contains("3,000 of 3,000");
        assertThat(lines.get(5)).contains("100 with a backlog").doesNotContain(" 0 ran", " 0 skipped");
    }

    @Test
    void aHangEndsTheRunWithTheDump() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle stuck = jobs.fromCompletionStage(new CompletableFuture<>());
            assertThatThrownBy(() -> new Watchdog(Duration.ofMillis(1)).run(jobs, () -> 0, List.of(stuck::complete)))
                    .hasMessageContainingAll("No progress", "waits for its CompletionStage");
        }
    }

    @Test
    void aJobThatSucceededIsAFaultUnlessItRanOnceAndWasNotCancelled() {
        Plan plan = new Plan(List.of(), 1, false);
        assertThat(plan.fault()).contains("[0] times");
        plan.runs[0] = 2;
        assertThat(plan.fault()).contains("[2] times");
        plan.runs[0] = 1;
        assertThat(plan.fault()).isNull();
        plan.cancelled = true;
        assertThat(plan.fault()).contains("CANCELLED");
    }
}
