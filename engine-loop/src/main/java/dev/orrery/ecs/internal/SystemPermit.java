package dev.orrery.ecs.internal;

import dev.orrery.jobs.JobGroup;
import dev.orrery.jobs.JobScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one system may do in one world. It is the owner of the system's jobs. */
public final class SystemPermit {
    final AccessGuard guard;
    final boolean exclusive;

    private final String name;
    private final IdentityHashMap<Object, Boolean> writable = new IdentityHashMap<>();
    /** Most systems write one thing, and setters by entity ask about it for each entity. */
    private final @Nullable Object firstWritten;

    private final JobGroup group;
    private final ArrayList<Cursor> moved = new ArrayList<>();
    private long[] movedFrom = new long[8];

    /** Creates the permit, and with it the group of the system's jobs. */
    public SystemPermit(
            AccessGuard guard, JobScope scope, String name, boolean exclusive, Set<?> reads, Set<?> writes) {
        this.guard = guard;
        this.name = name;
        this.exclusive = exclusive;
        reads.forEach(resource -> writable.put(resource, false));
        writes.forEach(resource -> writable.put(resource, true));
        firstWritten = writes.isEmpty() ? null : writes.iterator().next();
        group = scope.newGroup(this);
    }

    /** Returns the group of the system's jobs. */
    public JobGroup group() {
        return group;
    }

    /** Returns true for write access, false for read access, and null for none. */
    @Nullable
    Boolean accessTo(Object resource) {
        return (exclusive || resource == firstWritten) ? Boolean.TRUE : writable.get(resource);
    }

    boolean declaresWriting(Object resource) {
        return writable.getOrDefault(resource, false);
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
