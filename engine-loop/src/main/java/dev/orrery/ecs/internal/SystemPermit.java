package dev.orrery.ecs.internal;

import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Set;

/** What one system may do in one world. It is the owner of the system's jobs. */
public final class SystemPermit {
    static final byte READ = 1;
    static final byte WRITE = 2;

    final AccessGuard guard;

    private final boolean exclusive;
    private final String name;
    private final Set<?> reads;
    private final Set<?> writes;
    /** The declared rights again, by the number of the component. */
    private final byte[] rights;

    private final JobGroup group;
    private final ArrayList<Cursor> moved = new ArrayList<>();
    private long[] movedFrom = new long[8];

    /** Creates the permit, and with it the group of the system's jobs. */
    public SystemPermit(
            AccessGuard guard, JobScope scope, String name, boolean exclusive, Set<?> reads, Set<?> writes) {
        this.guard = guard;
        this.name = name;
        this.exclusive = exclusive;
        this.reads = reads;
        this.writes = writes;
        group = scope.newGroup(this);
        rights = granting(granting(new byte[0], guard, reads, READ), guard, writes, (byte) (READ | WRITE));
    }

    private static byte[] granting(byte[] before, AccessGuard guard, Set<?> resources, byte right) {
        int[] numbers = resources.stream()
                .mapToInt(guard.numbers)
                .filter(number -> number >= 0)
                .toArray();
        byte[] after = Arrays.copyOf(
                before, Math.max(before.length, Arrays.stream(numbers).max().orElse(-1) + 1));
        for (int number : numbers) {
            after[number] |= right;
        }
        return after;
    }

    /** Returns the group of the system's jobs. */
    public JobGroup group() {
        return group;
    }

    boolean mayRead(Object resource) {
        return mayWrite(resource) || reads.contains(resource);
    }

    boolean mayWrite(Object resource) {
        return exclusive || writes.contains(resource);
    }

    boolean has(int number, byte right) {
        return exclusive || (number < rights.length && (rights[number] & right) != 0);
    }

    /** Begins a round of the system's jobs, with the calling thread in its {@code update}. */
    public void open(JobHandle dependency) {
        group.open(dependency);
        guard.updating = this;
    }

    boolean mayChangeStructure() {
        return exclusive && group.isOpenedByCaller();
    }

    synchronized void remember(Cursor cursor) {
        if (moved.size() == movedFrom.length) {
            movedFrom = Arrays.copyOf(movedFrom, movedFrom.length * 2);
        }
        movedFrom[moved.size()] = cursor.version;
        moved.add(cursor);
    }

    /** Ends a run of the system, once its jobs have ended. A failed one gets its changes again, since what it made of them is dropped. */
    public void endRun(boolean failed) {
        for (int i = 0; failed && i < moved.size(); i++) {
            Cursor cursor = moved.get(i);
            cursor.version = Math.min(cursor.version, movedFrom[i]);
        }
        moved.clear();
    }

    @Override
    public String toString() {
        return name;
    }
}
