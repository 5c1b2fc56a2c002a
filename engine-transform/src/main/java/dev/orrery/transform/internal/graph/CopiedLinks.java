package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the entities of one {@link World#copyFrom} the links and functions that their originals have among themselves. */
final class CopiedLinks {
    private final TransformGraph source;
    private final TransformGraph target;
    /** Of each original in the arrays here, by its entity index. */
    private final Map<Integer, Integer> positions = new HashMap<>();
    /** The positions, parents first and children in order. */
    private final IntList order = new IntList();

    private final int[] parents;
    private final References.@Nullable Computed[] functions;
    private final long[] @Nullable [] references;

    /** Add hooks run during the copy and may edit the originals, so their shape is read first. */
    CopiedLinks(TransformGraph source, long[] originals, TransformGraph target) {
        this.source = source;
        this.target = target;
        parents = new int[originals.length];
        functions = new References.Computed[originals.length];
        references = new long[originals.length][];
        for (int i = 0; i < originals.length; i++) {
            positions.put(Entity.index(originals[i]), i);
        }
        int[] listedChildren = new int[originals.length];
        for (int i = 0; i < originals.length; i++) {
            int node = Entity.index(originals[i]);
            parents[i] = positions.getOrDefault(source.links.parent(node), -1);
            if (parents[i] < 0) {
                order.add(i);
            } else {
                listedChildren[parents[i]]++;
            }
            References.Computed computed = source.references.computed(node);
            if (computed != null) {
                functions[i] = computed;
                references[i] = Arrays.stream(computed.references)
                        .mapToLong(edge -> source.world.entityAt(edge.source))
                        .toArray();
            }
        }
        for (int at = 0; at < order.size(); at++) {
            int parent = order.get(at);
            int child = source.links.firstChild(Entity.index(originals[parent]));
            for (int left = listedChildren[parent]; left > 0; child = source.links.nextSibling(child)) {
                Integer position = positions.get(child);
                if (position != null) {
                    order.add(position);
                    left--;
                }
            }
        }
    }

    /** Each copy gets its references before its children, so that the cycle check finds little below it. */
    void applyTo(long[] copies) {
        for (int at = 0; at < order.size(); at++) {
            link(order.get(at), copies);
            compute(order.get(at), copies);
        }
    }

    private void link(int i, long[] copies) {
        World world = target.world;
        if (parents[i] >= 0 && world.isAlive(copies[i])) {
            if (world.isAlive(copies[parents[i]])) {
                target.setParent(copies[i], copies[parents[i]], TransformGraph.LAST);
            } else {
                world.destroy(copies[i]);
            }
        }
    }

    private void compute(int i, long[] copies) {
        References.Computed original = functions[i];
        long[] sources = references[i];
        if (original == null || sources == null) {
            return;
        }
        for (int r = 0; r < sources.length; r++) {
            Integer inside = positions.get(Entity.index(sources[r]));
            sources[r] = inside != null ? copies[inside] : source == target ? sources[r] : Entity.NONE;
        }
        if (target.world.isAlive(copies[i]) && Arrays.stream(sources).allMatch(target.world::isAlive)) {
            target.setComputed(copies[i], original.function, original.everyPass, sources);
        }
    }
}
