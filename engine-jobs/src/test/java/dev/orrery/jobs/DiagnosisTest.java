package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.MAIN;
import static dev.orrery.jobs.Fixtures.NOTHING;
import static dev.orrery.jobs.Fixtures.ONE_BY_ONE;
import static dev.orrery.jobs.Fixtures.await;
import static dev.orrery.jobs.Fixtures.throwing;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    @Test
    void aParallelJobCountsOnceAndSkippedJobsAndCombinationsDoNot() {
        try (JobScheduler jobs = JobScheduler.create(2)) {
            JobHandle skipped = jobs.schedule(MAIN, NOTHING, JobHandle.DONE);
            skipped.cancel();
            jobs.schedule(NOTHING, skipped);
            jobs.combine(jobs.schedule(NOTHING), jobs.scheduleParallel(10_000, (from, to) -> {}))
                    .complete();
            assertThat(jobs.counters().jobsRun()).isEqualTo(2);
        }
    }

    @Test
    void aJobTakenFromABusyWorkerCountsAsASteal() {
        try (JobScheduler jobs = JobScheduler.create(1);
                BlockingJob blocker = new BlockingJob()) {
            CompletableFuture<JobHandle> child = new CompletableFuture<>();
            jobs.schedule(() -> {
                child.complete(jobs.schedule(NOTHING));
                blocker.run();
            });
            child.join().complete();
            assertThat(jobs.counters().steals()).isEqualTo(1);
        }
    }

    @Test
    void theDumpSaysWhatEachUnfinishedJobWaitsFor() throws Exception {
        try (JobScheduler jobs = Fixtures.withoutFailureTimer()
                        .workers(1)
                        .failureHandler(failure -> {})
                        .build();
                BlockingJob blocker = new BlockingJob()) {
            JobHandle stage = jobs.fromCompletionStage(new CompletableFuture<>());
            JobHandle failed =
                    jobs.schedule(JobOptions.named("broken"), throwing(new IOException("disk")), JobHandle.DONE);
            JobHandle continuing = jobs.scheduleContinuing(JobOptions.named("stream"), () -> stage, JobHandle.DONE);
            await(() -> failed.isDone() && jobs.counters().jobsRun() == 2);
            JobHandle running = blocker.occupy(jobs);
            JobHandle upload = jobs.schedule(MAIN, NOTHING, JobHandle.DONE);
            JobHandle both = jobs.combine(running, upload);
            Outsider waiter = Outsider.start(both::complete).parked();

            assertThat(jobs.dump())
                    .contains(
                            "5 unfinished",
                            running + " is running on thread 'orrery-worker-1'",
                            upload + " is ready, and waits for the main thread",
                            stage + " waits for its CompletionStage",
                            continuing + " continues with " + stage,
                            both + " waits for " + running + " and " + upload,
                            "Thread 'outsider' is parked until " + both,
                            "Not yet seen: Job 'broken' failed");
            assertThat(failed.status()).isEqualTo(JobStatus.FAILED);
            blocker.open();
            jobs.drainMainLane();
            waiter.join();
        }
    }

    @Test
    void theDumpOfAHugeGraphIsCutShortAndThatOfAFinishedOneIsEmpty() {
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle last = JobHandle.DONE;
            for (int i = 0; i < 50_000; i++) {
                last = jobs.schedule(NOTHING, i < 2_000 ? JobHandle.DONE : last);
            }
            assertThat(jobs.dump())
                    .contains("50000 unfinished", "and 49000 more")
                    .hasLineCount(1_002);
            last.complete();
            assertThat(jobs.dump()).contains(" 0 unfinished").hasLineCount(1);
        }
    }

    @Test
    void aTracerHearsOfEveryBatchBeforeTheHandleIsFinalUntilItIsRemoved() {
        try (JobScheduler jobs = JobScheduler.create(2)) {
            Map<String, Integer> batchesByName = new ConcurrentHashMap<>();
            jobs.setTracer((name, category, start, end, batches, longest) -> batchesByName.merge(
                    longest >= 0 && longest <= end - start ? category + "/" + name : "wrong times",
                    batches,
                    Integer::sum));
            JobHandle single = jobs.schedule(JobOptions.named("step").withCategory("physics"), NOTHING, JobHandle.DONE);
            jobs.scheduleParallel(ONE_BY_ONE, 500, (from, to) -> {}, single).complete();
            jobs.setTracer(null);
            jobs.schedule(NOTHING).complete();
            assertThat(batchesByName).isEqualTo(Map.of("physics/step", 1, "job/items", 500));
        }
    }

    @Test
    void aTracerThatThrowsDoesNotFailTheJob() {
        List<JobFailedException> unseen = new ArrayList<>();
        try (JobScheduler jobs =
                JobScheduler.builder().workers(0).failureHandler(unseen::add).build()) {
            jobs.setTracer((name, category, start, end, batches, longest) -> {
                throw new IllegalStateException("full");
            });
            jobs.schedule(NOTHING).complete();
            assertThat(unseen).singleElement().asString().contains("tracer", "full");
        }
    }

    @Test
    void aChromeTraceIsEscapedJsonInMicrosecondsWithEachThreadNamedOnce() throws Exception {
        ChromeTrace trace = new ChromeTrace();
        assertThat(textOf(trace)).isEqualToIgnoringWhitespace("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[]}");
        Outsider.start(() -> {
                    long now = System.nanoTime();
                    trace.ran("a\"\\\n\u00e9", "pass", now, now + 1_500, 3, 20);
                    trace.setTick(7);
                    trace.ran("b", "job", now, now + 2_000_000, 1, 2_000_000);
                })
                .join();
        assertThat(textOf(trace)
                        .replaceAll("\"ts\":\\d+\\.\\d{3},", "")
                        .replace('"', '\'')
                        .replace('\\', '/'))
                .isEqualToIgnoringWhitespace("""
                {'displayTimeUnit':'ms','traceEvents':[
                {'ph':'M','name':'thread_name','pid':1,'tid':1,'args':{'name':'outsider'}},
                {'ph':'X','name':'a/u0022/u005c/u000a/u00e9','cat':'pass','pid':1,'tid':1,'dur':1.500,
                  'args':{'tick':0,'batches':3,'longestBatch':0.020}},
                {'ph':'X','name':'b','cat':'job','pid':1,'tid':1,'dur':2000.000,
                  'args':{'tick':7,'batches':1,'longestBatch':2000.000}}
                ]}""");
    }

    private static String textOf(ChromeTrace trace) throws IOException {
        StringWriter text = new StringWriter();
        trace.writeTo(text);
        return text.toString();
    }
}
