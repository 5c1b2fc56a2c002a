package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The chunks of the entities that have the same components and the same partition values. */
final class Table {
    private static final int EDGES = 8;

    final TableKey key;
    final Archetype archetype;
    /** The chunks that are not full. New rows go to the last. */
    final ArrayList<Chunk> open = new ArrayList<>(1);

    int rows;
    int chunks;
    int occupiedChunks;
    boolean queuedForPacking;

    /** The arguments of the first creation of an entity here. */
    private ComponentType<?> @Nullable [] recipe;

    private @Nullable ComponentType<?> recipePartitioned;
    private int recipePartition;

    /** Where adding or removing a component has led. A cache, in which each component has one position. */
    private @Nullable ComponentState @Nullable [] edgeComponents;

    private @Nullable Table @Nullable [] edgeTargets;

    Table(TableKey key, Archetype archetype) {
        this.key = key;
        this.archetype = archetype;
    }

    /** Returns whether packing would free at least half of the chunks, which pays for moving the rows. */
    boolean isSparse() {
        return (long) (occupiedChunks - 1) * Chunk.MAX_ROWS > 2L * rows;
    }

    /** Returns the table for adding a component that this one lacks, or removing one that it has, if that is known. */
    @Nullable
    Table edge(ComponentState component) {
        int at = component.number & (EDGES - 1);
        return edgeComponents != null && edgeTargets != null && edgeComponents[at] == component
                ? edgeTargets[at]
                : null;
    }

    void setEdge(ComponentState component, Table target) {
        if (edgeComponents == null || edgeTargets == null) {
            edgeComponents = new ComponentState[EDGES];
            edgeTargets = new Table[EDGES];
        }
        edgeComponents[component.number & (EDGES - 1)] = component;
        edgeTargets[component.number & (EDGES - 1)] = target;
    }

    void forgetEdges() {
        edgeComponents = null;
        edgeTargets = null;
    }

    void noteRecipe(ComponentType<?>[] types, @Nullable ComponentType<?> partitioned, int partition) {
        if (recipe == null) {
            recipe = types.clone();
            recipePartitioned = partitioned;
            recipePartition = partition;
        }
    }

    boolean wasMadeBy(ComponentType<?>[] types, @Nullable ComponentType<?> partitioned, int partition) {
        return recipePartitioned == partitioned && recipePartition == partition && Arrays.equals(recipe, types);
    }
}
