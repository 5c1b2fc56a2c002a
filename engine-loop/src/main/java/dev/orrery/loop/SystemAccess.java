package dev.orrery.loop;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Resource;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/**
 * The components and shared resources that a system reads and writes. Two systems conflict if one writes what the other
 * reads or writes; systems that do not conflict overlap. Immutable; any thread may use it.
 */
public final class SystemAccess {
    /** Touches nothing, though it may record commands. */
    public static final SystemAccess NONE = builder().build();

    /** Runs alone, may touch everything, and may change structure directly in {@code update}. */
    public static final SystemAccess EXCLUSIVE = new SystemAccess(Set.of(), Set.of(), true);

    /** Without those that are written, unless that is after the other writers. */
    final Set<Resource> reads;

    final Set<Resource> writes;
    final boolean exclusive;

    private SystemAccess(Set<Resource> reads, Set<Resource> writes, boolean exclusive) {
        this.reads = reads;
        this.writes = writes;
        this.exclusive = exclusive;
    }

    /** Starts a declaration. */
    public static Builder builder() {
        return new Builder();
    }

    /** For modules: returns whether this declaration lets a system read a resource. */
    public boolean allowsReading(Resource resource) {
        Resource identity = Builder.identity(resource);
        return exclusive || reads.contains(identity) || writes.contains(identity);
    }

    boolean writesWhatIsReadBy(SystemAccess other) {
        return !Collections.disjoint(writes, other.reads);
    }

    boolean conflictsWith(SystemAccess other) {
        return exclusive
                || other.exclusive
                || writesWhatIsReadBy(other)
                || other.writesWhatIsReadBy(this)
                || !Collections.disjoint(writes, other.writes);
    }

    /** Returns the declaration as text, for people to read. */
    @Override
    public String toString() {
        return exclusive ? "exclusive" : "reads " + reads + ", writes " + writes;
    }

    /** Collects a declaration. Calls add up. For one thread at a time. */
    public static final class Builder {
        private final Set<Resource> reads = new LinkedHashSet<>();
        private final Set<Resource> writes = new LinkedHashSet<>();
        private final Set<Resource> lateWrites = new LinkedHashSet<>();
        private boolean exclusive;

        private Builder() {}

        /** Declares reading. */
        public Builder read(Resource... resources) {
            for (Resource resource : resources) {
                reads.add(identity(resource));
                if (identity(resource) instanceof ComponentType<?> type && type.standIn() != null) {
                    reads.add(type.standIn());
                }
            }
            return this;
        }

        /**
         * Declares writing, which includes reading.
         *
         * @throws IllegalArgumentException for a component that only its owner may write
         */
        public Builder write(Resource... resources) {
            for (Resource resource : resources) {
                if (resource instanceof ComponentType<?> type && !type.isWritable()) {
                    throw new IllegalArgumentException(type + " is kept up to date by the module that defines it, and"
                            + " others may only read it. Declare it with read().");
                }
                writes.add(identity(resource));
            }
            return read(resources);
        }

        /** For modules: declares writing, for a system that must run after the other writers, as a reader does. */
        public Builder writeLast(Resource resource) {
            lateWrites.add(identity(resource));
            return write(resource);
        }

        /** Declares all that another declaration does, for a system that runs another's code. */
        public Builder include(SystemAccess other) {
            reads.addAll(other.reads);
            writes.addAll(other.writes);
            other.writes.stream().filter(other.reads::contains).forEach(lateWrites::add);
            exclusive |= other.exclusive;
            return this;
        }

        /** Returns the declaration. */
        public SystemAccess build() {
            Set<Resource> onlyRead = new LinkedHashSet<>(reads);
            onlyRead.removeAll(writes);
            onlyRead.addAll(lateWrites);
            return new SystemAccess(onlyRead, new LinkedHashSet<>(writes), exclusive);
        }

        private static Resource identity(Resource resource) {
            return resource instanceof ComponentType<?> type
                    ? type.publicType()
                    : Objects.requireNonNull(resource, "resource");
        }
    }
}
