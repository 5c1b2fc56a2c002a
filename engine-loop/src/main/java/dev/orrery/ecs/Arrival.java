package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the entities of a save that has passed its checks. It fails as {@link World#copyFrom} does. */
final class Arrival {
    final List<Runnable> beforeHooks = new ArrayList<>();
    final List<Runnable> afterHooks = new ArrayList<>();
    /** The kind with no components. */
    final Kind bare = new Kind(new StagedValues<?>[0], new int[0]);

    private final World world;
    private final Storage storage;
    private final List<Partitions> partitions = new ArrayList<>();

    /** The saved components that some entities have in common, with their partitions. */
    static final class Kind {
        final StagedValues<?>[] members;

        private final int[] partitions;
        private @Nullable Table table;

        Kind(StagedValues<?>[] members, int[] partitions) {
            this.members = members;
            this.partitions = partitions;
        }
    }

    Arrival(World world) {
        this.world = world;
        storage = world.storage;
    }

    void startInPartitions(ComponentType<?> type, int[] values) {
        partitions.add(new Partitions(type, values));
    }

    void enter(Kind[] kinds, long[] ids) {
        world.structure.begin("load");
        int before = world.entityCount();
        try {
            Table[] tables = new Table[kinds.length];
            for (int i = 0; i < tables.length; i++) {
                tables[i] = tableOf(kinds[i]);
            }
            partitions.forEach(each -> each.applyTo(tables));
            Duplication.createAllOrNone(storage, tables);
            fill(kinds, ids);
            Throwable thrown = Errors.runAll(beforeHooks, null);
            Duplication.announce(world.structure, ids, tables, thrown, () -> afterHooks.forEach(Runnable::run));
        } catch (VirtualMachineError fatal) {
            throw world.guard.isWhole() && world.entityCount() == before ? fatal : storage.stop(fatal);
        }
    }

    private Table tableOf(Kind kind) {
        Table table = kind.table;
        if (table == null) {
            TableKey probe = storage.probe;
            probe.clear();
            for (int i = 0; i < kind.members.length; i++) {
                ComponentType<?> type = kind.members[i].type;
                world.structure.include(type);
                probe.setPartition(probe.add(world.components.idOf(type)), kind.partitions[i]);
            }
            table = storage.table();
            kind.table = table;
        }
        return table;
    }

    private void fill(Kind[] kinds, long[] ids) {
        try {
            for (int i = 0; i < ids.length; i++) {
                Chunk chunk = storage.chunkOf(ids[i]);
                int row = storage.rowOf(ids[i]);
                for (StagedValues<?> values : kinds[i].members) {
                    values.moveNextTo(chunk, row);
                }
            }
        } catch (RuntimeException | Error failure) {
            storage.stop(failure);
            throw failure;
        }
    }

    /** The values at which one component starts. */
    private final class Partitions {
        private static final int CACHED = 256;

        private final ComponentType<?> type;
        private final int[] values;

        Partitions(ComponentType<?> type, int[] values) {
            this.type = type;
            this.values = values;
        }

        void applyTo(Table[] tables) {
            @Nullable Table[] sources = new Table[CACHED];
            Table[] targets = new Table[CACHED];
            for (int i = 0; i < tables.length; i++) {
                Table table = tables[i];
                int index = table.archetype.indexOf(type);
                if (index >= 0) {
                    int at = (table.hashCode() + values[i]) & (CACHED - 1);
                    if (sources[at] != table || targets[at].key.partition(index) != values[i]) {
                        sources[at] = table;
                        targets[at] = storage.tables.withPartition(table, index, values[i]);
                    }
                    tables[i] = targets[at];
                }
            }
        }
    }
}
