package dev.orrery.jobs;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

/** The threads that have used a scheduler. */
final class Runners {
    private static final int FIRST_PURGE = 64;

    private final Graph graph;
    private final ConcurrentHashMap<Thread, Runner> byThread = new ConcurrentHashMap<>();
    private int purgeAt = FIRST_PURGE;
    private JobCounters ofDeadThreads = new JobCounters(0, 0, 0);
    private long activityOfDeadThreads;

    Runners(Graph graph) {
        this.graph = graph;
    }

    Runner current() {
        ActivationStack stack = ActivationStack.current();
        WeakReference<Runner> last = stack.lastRunner;
        Runner runner = last == null ? null : last.get();
        if (runner == null || runner.graph != graph) {
            runner = byThread.get(Thread.currentThread());
            if (runner == null) {
                runner = register(stack);
            }
            stack.lastRunner = runner.weakSelf;
        }
        return runner;
    }

    private synchronized Runner register(ActivationStack stack) {
        if (byThread.size() >= purgeAt) {
            for (Runner runner : all()) {
                if (!runner.thread.isAlive()) {
                    byThread.remove(runner.thread);
                    ofDeadThreads = plus(ofDeadThreads, runner);
                    activityOfDeadThreads += runner.activity();
                }
            }
            purgeAt = Math.max(FIRST_PURGE, 2 * byThread.size());
        }
        Runner runner = new Runner(graph, stack);
        byThread.put(runner.thread, runner);
        return runner;
    }

    List<Runner> all() {
        return List.copyOf(byThread.values());
    }

    /** Returns -1 if any other thread is busy, and otherwise a number that grows whenever one has been. */
    synchronized long activityApartFrom(Runner self) {
        long sum = activityOfDeadThreads;
        for (Runner runner : byThread.values()) {
            long activity = runner == self ? 0 : runner.activity();
            if ((activity & 1) != 0) {
                return -1;
            }
            sum += activity;
        }
        return sum;
    }

    synchronized JobCounters counters() {
        JobCounters sum = ofDeadThreads;
        for (Runner runner : byThread.values()) {
            sum = plus(sum, runner);
        }
        return sum;
    }

    private static JobCounters plus(JobCounters sum, Runner runner) {
        return new JobCounters(
                sum.jobsRun() + runner.counter(Runner.JOBS),
                sum.steals() + runner.counter(Runner.STEALS),
                sum.parks() + runner.counter(Runner.PARKS));
    }
}
