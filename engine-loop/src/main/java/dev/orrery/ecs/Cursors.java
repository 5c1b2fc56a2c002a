package dev.orrery.ecs;

import dev.orrery.ecs.internal.AccessGuard;
import dev.orrery.ecs.internal.Cursor;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * How far each reader of changes has read. A restore sets them back, since it also undoes what a reader did about the
 * changes that were still waiting for it when the snapshot was taken.
 */
final class Cursors {
    private final ArrayList<Entry> entries = new ArrayList<>();
    private long added;
    private int pruneAt = 64;

    synchronized void add(Cursor cursor) {
        if (entries.size() >= pruneAt) {
            entries.removeIf(entry -> entry.refersTo(null));
            pruneAt = 64 + 2 * entries.size();
        }
        entries.add(new Entry(cursor, added++));
    }

    synchronized void save(Saved into) {
        if (into.numbers.length < entries.size()) {
            into.numbers = new long[pruneAt];
            into.versions = new long[pruneAt];
        }
        into.count = entries.size();
        for (int i = 0; i < into.count; i++) {
            Cursor cursor = entries.get(i).get();
            into.numbers[i] = entries.get(i).number;
            into.versions[i] = cursor == null ? Cursor.NEVER : cursor.version();
        }
    }

    void restore(Saved from, AccessGuard guard) {
        for (int i = 0; i < entries.size(); i++) {
            Cursor cursor = entries.get(i).get();
            int at = Arrays.binarySearch(from.numbers, 0, from.count, entries.get(i).number);
            long version = at < 0 ? Cursor.NEVER : from.versions[at];
            if (cursor != null && version < cursor.version()) {
                guard.advance(cursor, version);
            }
        }
    }

    static final class Saved {
        private long[] numbers = {};
        private long[] versions = {};
        private int count;
    }

    private static final class Entry extends WeakReference<Cursor> {
        final long number;

        Entry(Cursor cursor, long number) {
            super(cursor);
            this.number = number;
        }
    }
}
