package dev.orrery.transform;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
        @Nullable Computation[] computations = new Computation[nodes.size()];
        for (int i = 0; i < originals.length; i++) {
            originals[i] = source.world.entityAt(nodes.get(i));
            parents[i] = positions.getOrDefault(source.links.parent(nodes.get(i)), -1);
            References.Computed computed = source.references.computed(nodes.get(i));
            if (computed != null) {
                computations[i] = new Computation(computed, ComputedTransforms.referencesOf(source.world, computed));
            }
        }

        World world = target.world;
        long[] copies = world.copyFrom(source.world, originals);
        // Each copy gets its references before its children, so that the cycle check finds little below it.
        for (int i = 0; i < copies.length; i++) {
            if (i > 0 && world.isAlive(copies[i])) {
                if (world.isAlive(copies[parents[i]])) {
                    target.setParent(copies[i], copies[parents[i]], TransformGraph.LAST);
                } else {
                    world.destroy(copies[i]);
                }
            }
            Computation computation = computations[i];
            if (computation != null) {
                long[] references = computation.references;
                for (int r = 0; r < references.length; r++) {
                    Integer inside = positions.get(Entity.index(references[r]));
                    references[r] = inside != null ? copies[inside] : source == target ? references[r] : Entity.NONE;
                }
                if (world.isAlive(copies[i]) && Arrays.stream(references).allMatch(world::isAlive)) {
                    References.Computed original = computation.computed;
                    target.setComputed(copies[i], original.function, original.everyPass, references);
                }
            }
        }
        return copies[0];
    }

    private static final class Computation {
        final References.Computed computed;
        final long[] references;

        Computation(References.Computed computed, long[] references) {
            this.computed = computed;
            this.references = references;
        }
    }
}
