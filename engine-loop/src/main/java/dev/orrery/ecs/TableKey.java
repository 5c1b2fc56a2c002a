package dev.orrery.ecs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Component ids with their partition values, in order of id. One key is edited to look tables up; the rest are fixed. */
final class TableKey {
    private long[] entries;
    private int size;

    TableKey() {
        entries = new long[8];
    }

    TableKey(TableKey other) {
        entries = Arrays.copyOf(other.entries, other.size);
        size = other.size;
    }

    TableKey withoutPartitions() {
        TableKey key = new TableKey(this);
        for (int i = 0; i < size; i++) {
            key.setPartition(i, 0);
        }
        return key;
    }

    void clear() {
        size = 0;
    }

    void set(TableKey other) {
        if (entries.length < other.size) {
            entries = new long[other.size * 2];
        }
        System.arraycopy(other.entries, 0, entries, 0, other.size);
        size = other.size;
    }

    int size() {
        return size;
    }

    int id(int index) {
        return (int) (entries[index] >>> 32);
    }

    int partition(int index) {
        return (int) entries[index];
    }

    void setPartition(int index, int partition) {
        entries[index] = (long) id(index) << 32 | Integer.toUnsignedLong(partition);
    }

    /** Adds an id with partition zero unless it is there, and returns its index. */
    int add(int id) {
        int index = size;
        while (index > 0 && id(index - 1) >= id) {
            index--;
        }
        if (index == size || id(index) != id) {
            if (size == entries.length) {
                entries = Arrays.copyOf(entries, size * 2);
            }
            System.arraycopy(entries, index, entries, index + 1, size++ - index);
            entries[index] = (long) id << 32;
        }
        return index;
    }

    void removeAt(int index) {
        System.arraycopy(entries, index + 1, entries, index, --size - index);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableKey key && Arrays.equals(entries, 0, size, key.entries, 0, key.size);
    }

    @Override
    public int hashCode() {
        long hash = 0;
        for (int i = 0; i < size; i++) {
            hash = (hash + entries[i] + 1) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        return (int) hash;
    }
}
