package dev.orrery.ecs;

import java.util.Arrays;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/** Finds or makes the table for a set of components, and remembers the ways that were taken to it. */
final class Tables {
    private static final int RECENT = 64;

    private final Components components;
    private final TableKey probe;
    /** Where entities were created, by a hash of the arguments. */
    private final @Nullable Table[] recent = new Table[RECENT];

    private HashMap<TableKey, Table> tables = new HashMap<>();
    private HashMap<TableKey, Archetype> archetypes = new HashMap<>();

    Tables(Components components, TableKey probe) {
        this.components = components;
        this.probe = probe;
    }

    /** Returns the table whose key equals the probe. */
    Table probed() {
        Table table = tables.get(probe);
        if (table == null) {
            Archetype archetype = archetypes.computeIfAbsent(probe.withoutPartitions(), ids -> {
                ComponentState[] states = new ComponentState[ids.size()];
                Arrays.setAll(states, i -> components.byId(ids.id(i)));
                return new Archetype(states);
            });
            table = new Table(new TableKey(probe), archetype);
            tables.put(table.key, table);
        }
        return table;
    }

    /** Adds a type, and those that it requires, to the probe. */
    void include(ComponentType<?> type) {
        probe.add(components.idOf(type));
        for (int i = 0; i < type.required.size(); i++) {
            probe.add(components.idOf(type.required.get(i)));
        }
    }

    /** Returns the table for a new entity. The partitioned type, if there is one, joins the others. */
    Table forNew(ComponentType<?>[] types, @Nullable ComponentType<?> partitioned, int partition) {
        int hash = partition;
        for (ComponentType<?> type : types) {
            hash += type.hash;
        }
        Table table = recent[hash & (RECENT - 1)];
        if (table != null && table.wasMadeBy(types, partitioned, partition)) {
            return table;
        }
        probe.clear();
        for (ComponentType<?> type : types) {
            type.checkWritable();
            include(type);
        }
        if (partitioned != null) {
            include(partitioned);
            probe.setPartition(probe.add(components.idOf(partitioned)), partition);
        }
        table = probed();
        table.noteRecipe(types, partitioned, partition);
        recent[hash & (RECENT - 1)] = table;
        return table;
    }

    /** Returns the table for adding a component that the given one lacks. */
    Table with(Table table, ComponentState added) {
        Table target = table.edge(added);
        if (target == null) {
            probe.set(table.key);
            include(added.type);
            target = probed();
            table.setEdge(added, target);
        }
        return target;
    }

    /** Returns the table for removing a component that the given one has. The entity is only for the message. */
    Table without(Table table, ComponentState removed, long entity) {
        Table target = table.edge(removed);
        if (target != null) {
            return target;
        }
        ComponentType<?> type = removed.type;
        ComponentState[] present = table.archetype.components;
        ComponentType<?> needer = firstRequiring(present, type, type);
        if (needer != null) {
            throw new IllegalArgumentException("Cannot remove " + type + " from " + Entity.toString(entity)
                    + ", because " + needer + " requires it. Remove that first.");
        }
        probe.set(table.key);
        for (int i = present.length - 1; i >= 0; i--) {
            if (present[i] == removed || goesWith(present, present[i].type, type)) {
                probe.removeAt(i);
            }
        }
        target = probed();
        table.setEdge(removed, target);
        return target;
    }

    private static boolean goesWith(ComponentState[] present, ComponentType<?> other, ComponentType<?> removed) {
        return removed.takesAlong(other) && firstRequiring(present, other, removed) == null;
    }

    /** Returns a component that needs the type, and that does not leave together with the removed one. */
    private static @Nullable ComponentType<?> firstRequiring(
            ComponentState[] present, ComponentType<?> type, ComponentType<?> removed) {
        for (ComponentState component : present) {
            ComponentType<?> other = component.type;
            if (other != removed && other.requires(type) && !goesWith(present, other, removed)) {
                return other;
            }
        }
        return null;
    }

    /** Returns the table that differs in the partition of the component at an index. */
    Table withPartition(Table table, int index, int partition) {
        probe.set(table.key);
        probe.setPartition(index, partition);
        return probed();
    }

    /** Drops the tables that have no chunk, and all that leads to them. The maps are new, since a map never shrinks. */
    void dropUnused() {
        HashMap<TableKey, Table> kept = new HashMap<>();
        archetypes = new HashMap<>();
        for (Table table : tables.values()) {
            table.forgetEdges();
            table.open.removeIf(chunk -> !chunk.isInWorld());
            table.open.trimToSize();
            if (table.chunks > 0) {
                kept.put(table.key, table);
                archetypes.put(table.key.withoutPartitions(), table.archetype);
            }
        }
        tables = kept;
        Arrays.fill(recent, null);
    }
}
