package dev.orrery.ecs;

import java.util.function.LongConsumer;

/** For modules: saves what a module keeps outside columns, as the hierarchy does its parents. */
public interface SaveLinks {
    /** Returns the version of what {@link #write} writes, from 1 up. {@link #read} must understand all up to it. */
    default int version() {
        return 1;
    }

    /** Names the entities that are saved whenever this one is, as its children are. The default names none. */
    default void dependents(World world, long entity, LongConsumer each) {}

    /** Writes the state that concerns some entities, and leaves their array as it is. If it writes nothing, nothing is read. */
    void write(World world, long[] entities, SaveWriter out);

    /**
     * Reads and checks all that was written, and throws {@link IllegalArgumentException} to refuse it. The entities do not
     * exist yet, and the load may still fail. So it changes nothing, and leaves that to the steps that it hands to the load.
     */
    void read(SaveReader in, int version, Load load);

    /** A load whose entities are still to be made. They are numbered from 0, in the order of the save. */
    interface Load {
        /** Returns the world that is loaded into. */
        World world();

        /** Returns the number of entities. */
        int count();

        /** Returns the id that an entity will have. */
        long entity(int number);

        /** Reads a reference as the number of its entity, or -1 for none. */
        int readNumber(SaveReader in);

        /** Returns whether an entity will have a component. */
        boolean has(int number, ComponentType<?> type);

        /** Has the entities with a partitioned component start at these values, by number, so that no row has to move. */
        void startInPartitions(ComponentType<?> type, int[] values);

        /**
         * Runs a step once the save has passed its checks, before its entities are made. It may call code of users. If it
         * throws, or the load fails later, {@code undo} runs. If it changes which ids are to come, the save is read a second
         * time, and the steps that are then handed to this method do not run.
         */
        void beforeEntities(Runnable step, Runnable undo);

        /** Runs a step once the entities have their values, before any add hook. It should call no code of users. */
        void beforeHooks(Runnable step);

        /** Runs a step after the add hooks, which may have destroyed entities. If it throws, the load fails. */
        void afterHooks(Runnable step);
    }
}
