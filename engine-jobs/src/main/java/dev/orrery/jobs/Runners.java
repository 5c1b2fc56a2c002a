package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The threads that have used a scheduler. */
final class Runners {
    private static final int MANY = 64;
    /** Each round of a scope looks at this many threads, while there are many, for those that have ended. */
    private static final int LOOKS_PER_ROUND = 16;

    private final Graph graph;
    private final ConcurrentHashMap<Thread, Runner> byThread = new ConcurrentHashMap<>();
    /** The thread that last ended a scope's round, which is thus spared the look-up. Any value read here is checked. */
    private @Nullable Runner favourite;

    /** The map's values, which can be walked here a few at a time without allocating. */
    private final ArrayList<Runner> known = new ArrayList<>();

    private int nextLook;
    private volatile boolean many;
    private JobCounters ofDeadThreads = new JobCounters(0, 0, 0);
    private long activityOfDeadThreads;

    Runners(Graph graph) {
        this.graph = graph;
    }

    Runner current() {
        Thread thread = Thread.currentThread();
        Runner runner = thread instanceof SchedulerThread own ? own.runner : favourite;
        return runner != null && runner.thread == thread && runner.graph == graph ? runner : lookUp(thread);
    }

    private Runner lookUp(Thread thread) {
        Runner runner = byThread.get(thread);
        if (runner == null) {
            runner = register(ActivationStack.current());
            if (thread instanceof SchedulerThread own && own.runner == null) {
                own.runner = runner;
            }
        }
        return runner;
    }

    /** Call at the end of each round of a scope. */
    void roundEnds(Runner runner) {
        if (favourite != runner) {
            favourite = runner;
        }
        if (many) {
            forgetEnded(LOOKS_PER_ROUND);
        }
    }

    private synchronized Runner register(ActivationStack stack) {
        if (many) {
            forgetEnded(2);
        }
        Runner runner = new Runner(graph, stack);
        known.add(runner);
        byThread.put(runner.thread, runner);
        many = known.size() > MANY;
        return runner;
    }

    private synchronized void forgetEnded(int looks) {
        for (int i = 0; i < looks && known.size() > MANY; i++) {
            nextLook = nextLook + 1 < known.size() ? nextLook + 1 : 0;
            Runner runner = known.get(nextLook);
            if (!runner.thread.isAlive()) {
                ofDeadThreads = plus(ofDeadThreads, runner);
                activityOfDeadThreads += runner.activity();
                byThread.remove(runner.thread);
                known.set(nextLook--, known.get(known.size() - 1));
                known.remove(known.size() - 1);
            }
        }
        many = known.size() > MANY;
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
                sum.jobsRun() + runner.jobs(), sum.steals() + runner.steals(), sum.parks() + runner.parks());
    }
}
