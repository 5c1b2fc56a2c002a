package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@link Hierarchy#instantiate}. */
final class Instantiation {
    private Instantiation() {}

    static long copy(TransformGraph source, long root, TransformGraph target) {
        IntList nodes = new IntList();
        Map<Integer, Integer> positions = new HashMap<>();
        int top = source.nodeOf(root);
        for (int node = top; node != 0; node = source.links.nextInSubtree(top, node)) {
            positions.put(node, nodes.size());
            nodes.add(node);
        }
        // Add hooks run during the copy and may edit the originals, so their shape is read first.
        long[] originals = new long[nodes.size()];
        int[] parents = new int[nodes.size()];
        List<Computation> computations = new ArrayList<>();
        for (int i = 0; i < originals.length; i++) {
            originals[i] = source.world.entityAt(nodes.get(i));
            parents[i] = positions.getOrDefault(source.links.parent(nodes.get(i)), -1);
            References.Computed computed = source.references.computed(nodes.get(i));
            if (computed != null) {
                computations.add(new Computation(i, computed, ComputedTransforms.referencesOf(source.world, computed)));
            }
        }

        World world = target.world;
        long[] copies = world.copyFrom(source.world, originals);
        for (int i = 1; i < copies.length; i++) {
            if (world.isAlive(copies[i]) && world.isAlive(copies[parents[i]])) {
                target.setParent(copies[i], copies[parents[i]], TransformGraph.LAST);
            } else if (world.isAlive(copies[i])) {
                world.destroy(copies[i]);
            }
        }
        for (Computation computation : computations) {
            long[] references = computation.references;
            for (int i = 0; i < references.length; i++) {
                Integer inside = positions.get(Entity.index(references[i]));
                references[i] = inside != null ? copies[inside] : source == target ? references[i] : Entity.NONE;
            }
            long copy = copies[computation.position];
            if (world.isAlive(copy) && Arrays.stream(references).allMatch(world::isAlive)) {
                target.setComputed(copy, computation.computed.function, computation.computed.everyPass, references);
            }
        }
        return copies[0];
    }

    private static final class Computation {
        final int position;
        final References.Computed computed;
        final long[] references;

        Computation(int position, References.Computed computed, long[] references) {
            this.position = position;
            this.computed = computed;
            this.references = references;
        }
    }
}
