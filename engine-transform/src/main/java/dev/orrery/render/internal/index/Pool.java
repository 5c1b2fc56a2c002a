package dev.orrery.render.internal.index;

import java.util.ArrayList;
import java.util.function.IntFunction;

/** Scratch for the threads of one stage: as many as have run at once, each as large as the work has lately needed. */
public final class Pool<T> {
    private final IntFunction<T> factory;
    private final int most;
    private final ArrayList<T> free = new ArrayList<>();
    private final Demand demand = new Demand(64);
    private int size;

    /** Creates a pool whose factory takes a size, which is never above {@code most}. */
    public Pool(int most, IntFunction<T> factory) {
        this.most = most;
        this.factory = factory;
    }

    /** Between steps: makes sure that what is taken from now on has at least that size. */
    public void reserve(int needed) {
        resize(Math.min(most, demand.fit(size, needed)));
    }

    /** Between steps: drops scratch that has been far too large since the last call. */
    public void trim() {
        resize(demand.trim(size, 0));
    }

    private void resize(int newSize) {
        if (newSize != size) {
            size = newSize;
            free.clear();
        }
    }

    /** Returns scratch that is the caller's until it is given back. Any thread may call it. */
    public synchronized T take() {
        return free.isEmpty() ? factory.apply(size) : free.remove(free.size() - 1);
    }

    /** Gives scratch back. Any thread may call it. */
    public synchronized void give(T scratch) {
        free.add(scratch);
    }
}
