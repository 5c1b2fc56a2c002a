package dev.orrery.render;

import java.util.ArrayList;
import java.util.Arrays;

/** Numbers the parts of several things in one row, so that one parallel job serves all cameras. */
final class Parts<T> {
    /** Work on some of one thing's parts. */
    interface Task<T> {
        void run(T thing, int from, int to);
    }

    private final ArrayList<T> things = new ArrayList<>();
    /** For each thing its first part, and after them the total. */
    private int[] starts = new int[2];

    void clear() {
        things.clear();
    }

    void add(T thing, int parts) {
        if (parts > 0) {
            if (things.size() + 1 == starts.length) {
                starts = Arrays.copyOf(starts, 2 * starts.length);
            }
            starts[things.size() + 1] = Math.addExact(total(), parts);
            things.add(thing);
        }
    }

    int total() {
        return starts[things.size()];
    }

    /** Runs a task over a range of the row. Any number of threads may call this at once. */
    void run(int from, int to, Task<T> task) {
        int found = Arrays.binarySearch(starts, 0, things.size(), from);
        for (int i = found >= 0 ? found : -found - 2, next = from; next < to; i++) {
            int end = Math.min(to, starts[i + 1]);
            task.run(things.get(i), next - starts[i], end - starts[i]);
            next = end;
        }
    }
}
