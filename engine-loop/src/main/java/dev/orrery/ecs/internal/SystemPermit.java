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
    /** Rights that a check has found, by the number of the component. A race can only lose an entry, which is found again. */
    private byte[] rights = new byte[0];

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

    boolean isKnownToHave(int number, byte right) {
        byte[] known = rights;
        return number < known.length && (known[number] & right) != 0;
    }

    void learn(Object type, int number) {
        byte[] known = rights;
        if (number >= known.length) {
            known = Arrays.copyOf(known, 2 * number + 16);
            rights = known;
        }
        known[number] = mayWrite(type) ? READ | WRITE : READ;
    }

    /** Begins a round of the system's jobs, with the calling thread in its {@code update}. */
    public void open(JobHandle dependency) {
        group.open(dependency);
        guard.beginUpdate(this);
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

    /** Ends a run of the system. A failed one gets its changes again, since what it made of them is dropped. */
    public synchronized void endRun(boolean failed) {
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
