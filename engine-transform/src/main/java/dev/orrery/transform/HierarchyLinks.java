package dev.orrery.transform;

import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveLinks;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.LoadedLinks;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.graph.TransformGraph;
import dev.orrery.transform.internal.kernel.ParentColumn;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongConsumer;

/** How parents, the order of siblings and computed transforms are saved. What is written is fixed by docs/saves.md. */
final class HierarchyLinks implements SaveLinks {
    @Override
    public void dependents(World world, long entity, LongConsumer each) {
        if (world.has(entity, TransformTypes.LOCAL)) {
            forEachChild(Hierarchy.of(world), entity, each);
        }
    }

    private static void forEachChild(Hierarchy hierarchy, long parent, LongConsumer each) {
        for (long child = hierarchy.firstChild(parent); child != Entity.NONE; child = hierarchy.nextSibling(child)) {
            each.accept(child);
        }
    }

    static boolean anyHasTransform(World world, long[] entities) {
        return Arrays.stream(entities).anyMatch(entity -> world.has(entity, TransformTypes.LOCAL));
    }

    @Override
    public void write(World world, long[] entities, SaveWriter out) {
        Arrays.stream(entities).forEach(entity -> checkDisabling(world, entity));
        if (!anyHasTransform(world, entities)) {
            return;
        }
        Hierarchy hierarchy = Hierarchy.of(world);
        out.writeInt(Arrays.stream(entities).mapToInt(hierarchy::childCount).sum());
        for (long parent : entities) {
            forEachChild(hierarchy, parent, child -> {
                out.writeEntity(child);
                out.writeEntity(parent);
            });
        }
        TransformGraph graph = TransformTypes.graph(world);
        long[] computed = Arrays.stream(entities)
                .filter(entity -> graph.references.computed(Entity.index(entity)) != null)
                .toArray();
        out.writeInt(computed.length);
        for (long entity : computed) {
            try {
                writeFunction(graph, entity, out);
            } catch (IllegalArgumentException refused) {
                throw new IllegalArgumentException(
                        "The computed transform of " + Entity.toString(entity) + " is refused. " + refused.getMessage(),
                        refused);
            }
        }
    }

    /** A load works out from the switches and the links who is disabled, and would lose any other reason. */
    private static void checkDisabling(World world, long entity) {
        if (world.has(entity, Disabled.TYPE) && !world.has(entity, Disabling.OFF)) {
            long parent = Hierarchy.of(world).parent(entity);
            if (parent == Entity.NONE || !world.has(parent, Disabled.TYPE)) {
                throw new IllegalArgumentException(Entity.toString(entity)
                        + " has the tag Disabled, but neither it nor an ancestor is switched off."
                        + " Use Disabling in place of Disabled.set, and flush the world after removing a transform.");
            }
        }
    }

    private static void writeFunction(TransformGraph graph, long entity, SaveWriter out) {
        References.Computed computed = Objects.requireNonNull(graph.references.computed(Entity.index(entity)));
        out.writeEntity(entity);
        out.writeAsset(((FunctionCall) computed.function).function());
        out.writeBoolean(computed.everyPass);
        out.writeInt(computed.references.length);
        for (References.Edge edge : computed.references) {
            out.writeEntity(graph.world.entityAt(edge.source));
        }
    }

    @Override
    public void read(SaveReader in, int version, Load load) {
        int linkCount = in.readCount(8);
        LoadedLinks links = new LoadedLinks(load.count(), linkCount, load::entity);
        for (int i = 0; i < linkCount; i++) {
            links.addChild(readNode(in, load), readNode(in, load));
        }
        for (int left = in.readCount(13); left > 0; left--) {
            int node = readNode(in, load);
            FunctionCall function = new FunctionCall(in.readAsset(TransformFunction.class));
            boolean everyPass = in.readBoolean();
            int[] sources = new int[in.readCount(4)];
            Arrays.setAll(sources, i -> readNodeOrNone(in, load));
            // A reference that was cut switches the function off, as destroying it would.
            if (Arrays.stream(sources).allMatch(source -> source >= 0)) {
                links.addFunction(node, function, everyPass, sources);
            }
        }
        load.startInPartitions(ParentColumn.TYPE, links.partitions());
        load.beforeHooks(() -> links.applyTo(TransformTypes.graph(load.world())));
        load.afterHooks(() -> links.announce(TransformTypes.graph(load.world())));
    }

    private static int readNode(SaveReader in, Load load) {
        int number = readNodeOrNone(in, load);
        if (number < 0) {
            throw new IllegalArgumentException("A link has no entity at one end.");
        }
        return number;
    }

    static int readNodeOrNone(SaveReader in, Load load) {
        int number = load.readNumber(in);
        if (number >= 0 && !load.has(number, TransformTypes.LOCAL)) {
            throw new IllegalArgumentException("A link is to saved entity " + number + ", which has no transform.");
        }
        return number;
    }
}
