package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@link World#copyFrom}. */
final class Duplication {
    private Duplication() {}

    static long[] copy(World source, long[] originals, World target, Consumer<long[]> finish) {
        target.structure.begin("copyFrom");
        EntityMap copies = new EntityMap();
        Table[] tables = new Table[originals.length];
        for (int i = 0; i < originals.length; i++) {
            Table table = source.chunkOf(originals[i]).table;
            if (copies.get(originals[i]) != Entity.NONE) {
                throw new IllegalArgumentException(Entity.toString(originals[i]) + " is listed twice for copying.");
            }
            copies.put(originals[i], originals[i]);
            tables[i] = counterpart(source, table, target);
        }
        target.storage.entities.checkRoomFor(originals.length);

        List<Consumer<long[]>> endings = new ArrayList<>();
        target.structure.copyHooks.forEach(hook -> endings.add(hook.apply(source, originals)));
        endings.add(finish);

        long[] created = createAllOrNone(target.storage, tables);
        for (int i = 0; i < originals.length; i++) {
            copies.put(originals[i], created[i]);
        }
        LongUnaryOperator remap = entity -> {
            long copy = copies.get(entity);
            return copy == Entity.NONE && source == target ? entity : copy;
        };
        Throwable thrown = null;
        for (int i = 0; i < originals.length; i++) {
            Chunk from = source.chunkOf(originals[i]);
            Chunk to = target.chunkOf(created[i]);
            int row = target.rowOf(created[i]);
            for (int c = 0; c < to.archetype.components.length; c++) {
                ComponentType<?> type = to.archetype.components[c].type;
                if (type.owned) {
                    continue;
                }
                to.column(c).copyRow(row, from.column(from.indexOf(type, originals[i])), source.rowOf(originals[i]));
                try {
                    to.column(c).afterDuplicate(row, remap);
                } catch (Throwable failure) {
                    // The row may still share what the original owns, which a remove hook would release.
                    to.column(c).clearRow(row);
                    thrown = Errors.add(thrown, failure);
                }
            }
        }
        announce(target.structure, created, tables, thrown, () -> endings.forEach(ending -> ending.accept(created)));
        return created;
    }

    /** Runs the add hooks of new entities, and then a last step. After a failure, it destroys them and throws that. */
    static void announce(
            Structure structure, long[] created, Table[] tables, @Nullable Throwable earlier, Runnable ending) {
        Throwable thrown = earlier;
        int first = structure.creations.begin();
        try {
            Arrays.stream(created).forEach(structure.creations::add);
            // Add hooks run even after a failure, because the remove hooks will, and the two may count on each other.
            for (int i = 0; i < created.length; i++) {
                thrown = structure.runAddHooks(created[i], tables[i].archetype, null, thrown);
            }
            Errors.rethrow(thrown);
            ending.run();
        } catch (RuntimeException | Error failure) {
            structure.discard(created, first, failure);
            throw failure;
        } finally {
            structure.creations.end();
        }
    }

    static long[] createAllOrNone(Storage storage, Table[] tables) {
        long[] created = new long[tables.length];
        int count = 0;
        try {
            for (; count < tables.length; count++) {
                created[count] = storage.create(tables[count]);
            }
        } finally {
            while (count < tables.length && count > 0) {
                storage.destroy(created[--count]);
            }
        }
        return created;
    }

    private static Table counterpart(World source, Table table, World target) {
        TableKey probe = target.storage.probe;
        probe.clear();
        for (int i = 0; i < table.key.size(); i++) {
            ComponentType<?> type = table.archetype.components[i].type;
            if (!type.owned) {
                source.checkRead(type);
                target.structure.include(type);
                probe.setPartition(probe.add(target.components.idOf(type)), table.key.partition(i));
            }
        }
        return target.storage.table();
    }
}
