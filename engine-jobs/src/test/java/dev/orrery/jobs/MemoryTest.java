package dev.orrery.jobs;

import static dev.orrery.jobs.Fixtures.collectUntil;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jctools.queues.MessagePassingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
    @ParameterizedTest
    @CsvSource({
        "0, FRAME, single",
        "1, FRAME, single",
        "1, FRAME, parallel",
        "0, BACKGROUND, single",
        "1, MAIN, parallel"
    })
    void aJobThatFillsTheHeapFailsAndTheSchedulerWorksOnceMemoryIsFree(String workers, String lane, String kind)
            throws Exception {
        assertThat(ChildJvm.run(List.of("-Xmx8m", "-XX:+UseSerialGC"), FullHeap.class, workers, lane, kind))
                .containsExactly("threw true, FAILED, 0 ran", "OutOfMemoryError", "1 ran");
    }

    @Test
    void aWaitThatBeginsOnAFullHeapLastsUntilItsJobHasEnded() throws Exception {
        assertThat(ChildJvm.run(List.of("-Xmx8m", "-XX:+UseSerialGC"), WaitOnFullHeap.class))
                .containsExactly("complete SUCCEEDED, tryComplete SUCCEEDED, completeAll SUCCEEDED");
    }

    @Test
    void theScratchOfThreadsThatEndedPassesToLaterOnesAndASumLosesNothing() throws Exception {
        AtomicInteger made = new AtomicInteger();
        JobScratch<long[]> counts = new JobScratch<>(() -> {
            made.incrementAndGet();
            return new long[1];
        });
        long[] own = counts.get();
        List<WeakReference<Thread>> ended = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            Outsider outsider = Outsider.start(() -> counts.get()[0]++);
            outsider.join();
            ended.add(new WeakReference<>(outsider.thread()));
        }
        AtomicLong sum = new AtomicLong();
        counts.forEach(count -> sum.addAndGet(count[0]));
        assertThat(sum).hasValue(500);
        assertThat(own).containsExactly(0);
        assertThat(made).hasValueLessThan(5);
        collectUntil(() -> ended.get(0).get() == null);
        assertThat(counts.get()).isSameAs(own);
    }

    @Test
    void workThatRunsInsideAWaitOrALoopLeavesTheScratchOfItsCallerAlone() {
        JobScratch<int[]> scratch = new JobScratch<>(() -> new int[1]);
        try (JobScheduler jobs = JobScheduler.create(0)) {
            scratch.get()[0] = 1;
            jobs.schedule(() -> {
                        scratch.get()[0] = 20;
                        jobs.parallelFor(1, (from, to) -> scratch.get()[0] = 300);
                        assertThat(scratch.get()).containsExactly(20);
                    })
                    .complete();
            assertThat(scratch.get()).containsExactly(1);
        }
    }

    /** Uses what a thread, or the JDK, might remember. */
    public static final class Plugin implements Runnable {
        @Override
        public void run() {
            try (JobScheduler jobs = JobScheduler.builder()
                    .workers(1)
                    .failureHandler(failure -> {})
                    .build()) {
                JobScope scope = jobs.newScope();
                JobGroup group = scope.newGroup("plugin");
                group.open(JobHandle.DONE);
                group.schedule(new JobScratch<>(Object::new)::get);
                group.seal();
                scope.completeAll();
                jobs.execute(() -> {});
                jobs.schedule(() -> Integer.parseInt("unseen"));
            }
        }
    }

    @Test
    void aThreadThatUsedAClosedSchedulerDoesNotKeepItsClassLoader() throws Exception {
        WeakReference<ClassLoader> loader = runPlugin();
        collectUntil(() -> loader.get() == null);
        assertThat(loader.get()).isNull();
    }

    private static WeakReference<ClassLoader> runPlugin() throws Exception {
        List<URL> path = new ArrayList<>();
        for (Class<?> type : List.of(Plugin.class, JobScheduler.class, MessagePassingQueue.class)) {
            path.add(type.getProtectionDomain().getCodeSource().getLocation());
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            loader.loadClass(Plugin.class.getName())
                    .asSubclass(Runnable.class)
                    .getConstructor()
                    .newInstance()
                    .run();
            return new WeakReference<>(loader);
        }
    }
}
