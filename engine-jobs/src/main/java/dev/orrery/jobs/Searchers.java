package dev.orrery.jobs;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;

/** Decides when frame work wakes a thread: only if none is awake and searching. Any thread may call any method. */
final class Searchers {
    /*
     * A publisher that sees a searcher wakes nobody, and so leaves that duty to the searchers. The last of them to
     * stop, whether it found a job or gives up, looks at the queues after it has counted itself off, and wakes a
     * sleeper if work is left. The publisher fences between its entry and its look at the count, so one of the two sees
     * the other. A thread that is woken counts as searching from that moment, so a burst of jobs wakes one thread after
     * another rather than all at once.
     */

    private final FrameLane lane;
    private final int workers;
    /** One core is left for the thread that schedules and waits. */
    private final int coresForWorkers;

    private final Sleepers sleepers = new Sleepers();
    private final AtomicInteger searching = new AtomicInteger();

    Searchers(FrameLane lane, Settings settings) {
        this.lane = lane;
        workers = settings.workers();
        coresForWorkers = settings.cores() - 1;
    }

    /** Call after adding an entry to a queue. */
    void workAdded() {
        VarHandle.fullFence();
        workAddedAndFenced();
    }

    /** As {@link #workAdded}, for a caller that has fenced after its entry, or had announced it. */
    void workAddedAndFenced() {
        if (sleepers.count() > 0 && searching.get() == 0) {
            wakeOne();
        }
    }

    /** As {@link #workAdded}, for a parallel job. While cores are free, it spreads faster than one thread at a time. */
    void helpWanted() {
        VarHandle.fullFence();
        if (sleepers.count() > 0 && (searching.get() == 0 || awakeWorkers() < coresForWorkers)) {
            wakeOne();
        }
    }

    private void wakeOne() {
        Runner woken;
        synchronized (sleepers) {
            woken = sleepers.takeLatest();
            if (woken == null) {
                return;
            }
            // That thread takes the same lock in wokeUp() before it reads its flag.
            begin(woken);
        }
        woken.wake();
    }

    /** The thread must {@link #end} its search before it runs user code, parks or leaves. */
    void begin(Runner runner) {
        if (!runner.searching) {
            runner.searching = true;
            searching.incrementAndGet();
        }
    }

    void end(Runner runner) {
        if (runner.searching) {
            runner.searching = false;
            if (searching.decrementAndGet() == 0 && sleepers.count() > 0 && lane.hasWork()) {
                wakeOne();
            }
        }
    }

    /** The caller must look at the queues once more before it parks, and then call {@link #wokeUp} either way. */
    void aboutToPark(Runner runner) {
        end(runner);
        sleepers.register(runner.inLane);
    }

    void wokeUp(Runner runner) {
        sleepers.remove(runner.inLane);
    }

    int awakeWorkers() {
        return workers - sleepers.workers();
    }

    /** Returns whether more workers are awake than there are cores for them. */
    boolean isCrowded() {
        return workers > coresForWorkers && awakeWorkers() > coresForWorkers;
    }
}
