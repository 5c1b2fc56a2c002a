package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.kernel.ParentColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;

/**
 * The links and functions among the entities of one load, by their numbers in it. They are checked as a whole before the
 * entities exist. So each entity starts at its level, and no link needs a search for cycles.
 */
public final class LoadedLinks {
    private static final int[] NO_SOURCES = {};
    private static final int UNKNOWN = -1;
    private static final int OPEN = -2;

    private final IntToLongFunction entities;
    /** -1 for a root. */
    private final int[] parents;
    /** With siblings in their order. */
    private final int[] children;

    private final Map<Integer, Function> functions = new TreeMap<>();
    private int[] depths = {};
    private int childCount;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Function(BiConsumer<Matrix4x3f, List<Matrix4x3fc>> call, boolean everyPass, int[] sources) {}

    public LoadedLinks(int entityCount, int linkCount, IntToLongFunction entities) {
        this.entities = entities;
        parents = new int[entityCount];
        children = new int[linkCount];
        Arrays.fill(parents, -1);
    }

    public void addChild(int child, int parent) {
        if (parents[child] >= 0) {
            throw new IllegalArgumentException("Saved entity " + child + " has two parents.");
        }
        parents[child] = parent;
        children[childCount++] = child;
    }

    public void addFunction(
            int node, BiConsumer<Matrix4x3f, List<Matrix4x3fc>> call, boolean everyPass, int[] sources) {
        if (functions.put(node, new Function(call, everyPass, sources)) != null) {
            throw new IllegalArgumentException("Saved entity " + node + " has two functions.");
        }
    }

    /** Returns the partition in which each entity starts, or throws if one depends on itself. */
    public int[] partitions() {
        depths = levels();
        // Which of the deeper ones fit in a tail is for the next flush to decide.
        return Arrays.stream(depths)
                .map(level -> Tails.partition(Math.min(level, Tails.FIRST_DEEP), false))
                .toArray();
    }

    private int[] levels() {
        int[] levels = new int[parents.length];
        Arrays.fill(levels, UNKNOWN);
        IntList stack = new IntList();
        for (int start = 0; start < levels.length; start++) {
            stack.add(start);
            while (!stack.isEmpty()) {
                int node = stack.last();
                int depth = stack.size();
                if (levels[node] < 0) {
                    levels[node] = OPEN;
                    int level = below(parents[node], levels, stack);
                    for (int source : sourcesOf(node)) {
                        level = Math.max(level, below(source, levels, stack));
                    }
                    if (stack.size() > depth) {
                        continue;
                    }
                    levels[node] = level;
                }
                stack.removeLast();
            }
        }
        return levels;
    }

    private int[] sourcesOf(int node) {
        Function function = functions.isEmpty() ? null : functions.get(node);
        return function == null ? NO_SOURCES : function.sources;
    }

    /** Returns the level below a source, which counts only if the source need not go on the stack first. */
    private static int below(int source, int[] levels, IntList stack) {
        if (source < 0) {
            return 0;
        }
        if (levels[source] == OPEN) {
            throw new IllegalArgumentException(
                    "Saved entity " + source + " is in a cycle: it depends on itself, through parents or references.");
        }
        if (levels[source] == UNKNOWN) {
            stack.add(source);
        }
        return levels[source] + 1;
    }

    /** For entities that have just been made, in their partitions. */
    public void applyTo(TransformGraph graph) {
        World world = graph.world;
        for (int child : children) {
            long entity = entities.applyAsLong(child);
            int above = indexOf(parents[child]);
            graph.links.link(Entity.index(entity), above, 0);
            world.write(entity, ParentColumn.TYPE).setParent(world.rowOf(entity), above);
        }
        functions.forEach((number, function) -> graph.switchOn(
                entities.applyAsLong(number),
                function.call,
                function.everyPass,
                Arrays.stream(function.sources).mapToLong(entities).toArray()));
        graph.levels.followWorldSize();
        for (int number = 0; number < depths.length; number++) {
            if (graph.levels.tails.exists(depths[number] - 1)) {
                graph.levels.queue(indexOf(number));
            }
        }
    }

    /** Tells the hooks of each link, as they would hear of one that is made by a call. */
    public void announce(TransformGraph graph) {
        for (LongConsumer hook : graph.reparentHooks) {
            for (int child : children) {
                long entity = entities.applyAsLong(child);
                if (graph.world.isAlive(entity)) {
                    hook.accept(entity);
                }
            }
        }
    }

    private int indexOf(int number) {
        return Entity.index(entities.applyAsLong(number));
    }
}
