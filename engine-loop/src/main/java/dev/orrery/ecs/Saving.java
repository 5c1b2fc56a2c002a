package dev.orrery.ecs;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One save in the making: which entities are in it, and its body. */
final class Saving {
    private static final int PAGE = 1024;

    final boolean wholeWorld;

    private final SaveFormat format;
    private final World world;
    /** By entity index, its place in the save, counted from 1. In pages, so that a small save of a large world is cheap. */
    private final int[] @Nullable [] places;

    private final SortedMap<String, Values<?>> components = new TreeMap<>();
    private final Map<List<Member>, Kind> kinds = new LinkedHashMap<>();
    private long[] entities = new long[16];
    private int count;

    /** A component of a kind. */
    private record Member(Values<?> values, int partition) {}

    /** What the entities with the same saved components and partitions have in common. */
    private record Kind(int number, List<Member> members) {}

    private Saving(SaveFormat format, World world, boolean wholeWorld) {
        this.wholeWorld = wholeWorld;
        this.format = format;
        this.world = world;
        places = new int[world.entityIndexLimit() / PAGE + 1][];
    }

    static Saving ofAll(SaveFormat format, World world) {
        Saving saving = new Saving(format, world, true);
        for (int index = 0, all = world.entityCount(); saving.count < all; index++) {
            long entity = world.entityAt(index);
            if (entity != Entity.NONE) {
                saving.include(entity);
            }
        }
        return saving;
    }

    static Saving ofSubtrees(SaveFormat format, World world, long[] roots) {
        Saving saving = new Saving(format, world, false);
        for (long root : roots) {
            if (saving.includes(root)) {
                throw new IllegalArgumentException(Entity.toString(root) + " is listed twice for saving.");
            }
            saving.include(root);
        }
        LongConsumer include = saving::include;
        for (int at = 0; at < saving.count; at++) {
            for (SaveLinks links : format.links.values()) {
                links.dependents(world, saving.entities[at], include);
            }
        }
        return saving;
    }

    private void include(long entity) {
        world.rowOf(entity);
        if (!includes(entity)) {
            entities = count < entities.length ? entities : Arrays.copyOf(entities, 2 * count);
            entities[count++] = entity;
            int index = Entity.index(entity);
            int[] page = places[index / PAGE];
            if (page == null) {
                page = new int[PAGE];
                places[index / PAGE] = page;
            }
            page[index % PAGE] = count;
        }
    }

    /** Returns 0 for what is not in the save, which may be any number. */
    private int placeOf(long entity) {
        int index = Entity.index(entity);
        int[] page = index < 0 || index / PAGE >= places.length ? null : places[index / PAGE];
        int place = page == null ? 0 : page[index % PAGE];
        return place != 0 && entities[place - 1] == entity ? place : 0;
    }

    boolean includes(long entity) {
        return placeOf(entity) != 0;
    }

    int referenceTo(long entity) {
        int reference = placeOf(entity);
        if (reference == 0 && !format.cutsOutsideReferences && world.isAlive(entity)) {
            throw new IllegalArgumentException("It refers to " + Entity.toString(entity)
                    + ", which is not being saved. List that too, or call SaveFormat.Builder.cutOutsideReferences.");
        }
        return reference;
    }

    String nameOf(Object asset) {
        String name = format.assetNames.get(Objects.requireNonNull(asset, "asset"));
        if (name == null) {
            throw new IllegalArgumentException("It uses an object that has no name, of " + asset.getClass()
                    + ". Register it with SaveFormat.Builder.asset.");
        }
        return name;
    }

    byte[] write() throws SaveException {
        // As in a visit, a codec that changes structure is refused.
        world.structure.visits.incrementAndGet();
        try {
            int[] kindNumbers = writeValues();
            SaveWriter body = new SaveWriter(this);
            writeComponents(body);
            writeKinds(body);
            body.writeInt(count);
            Arrays.stream(kindNumbers).forEach(body::writeInt);
            writeLinks(body);
            return SaveFile.seal(body.written());
        } catch (IllegalArgumentException tooLarge) {
            throw refusal("the world", tooLarge);
        } finally {
            world.structure.visits.decrementAndGet();
        }
    }

    private int[] writeValues() throws SaveException {
        Map<Table, Kind> byTable = new HashMap<>();
        int[] kindNumbers = new int[count];
        for (int i = 0; i < count; i++) {
            Chunk chunk = world.chunkOf(entities[i]);
            Kind kind = byTable.get(chunk.table);
            if (kind == null) {
                kind = kindOf(chunk, entities[i]);
                byTable.put(chunk.table, kind);
            }
            kindNumbers[i] = kind.number;
            for (Member member : kind.members) {
                if (member.values.exist) {
                    member.values.write(chunk, world.rowOf(entities[i]));
                }
            }
        }
        return kindNumbers;
    }

    private Kind kindOf(Chunk chunk, long entity) throws SaveException {
        List<Member> members = new ArrayList<>();
        for (ComponentState component : chunk.archetype.components) {
            ComponentType<?> type = component.type;
            if (format.leavesOut(type, chunk.archetype)) {
                continue;
            }
            String name = format.names.get(type);
            if (name == null) {
                throw new SaveException(
                        "Cannot save " + type + " of " + Entity.toString(entity)
                                + ". Register it with SaveFormat.Builder.component, or define it with asTransient().",
                        null);
            }
            Codec<?> codec = Objects.requireNonNull(format.codecs.get(name));
            Values<?> values = components.computeIfAbsent(name, unused -> new Values<>(name, codec));
            if (values.exist) {
                world.checkRead(type);
            }
            members.add(new Member(values, chunk.partition(type)));
        }
        members.sort(Comparator.comparing(member -> member.values.name));
        return kinds.computeIfAbsent(members, unused -> new Kind(kinds.size(), members));
    }

    private void writeComponents(SaveWriter body) {
        body.writeInt(components.size());
        int number = 0;
        for (Values<?> values : components.values()) {
            values.number = number++;
            body.writeString(values.name);
            body.writeInt(values.codec.version);
            body.writeString(values.codec.layout);
            body.writeBlock(values.out.written());
        }
    }

    private void writeKinds(SaveWriter body) {
        body.writeInt(kinds.size());
        for (Kind kind : kinds.values()) {
            body.writeInt(kind.members.size());
            for (Member member : kind.members) {
                body.writeInt(member.values.number);
                body.writeInt(member.partition);
            }
        }
    }

    private void writeLinks(SaveWriter body) throws SaveException {
        long[] all = Arrays.copyOf(entities, count);
        Map<String, ByteBuffer> blocks = new LinkedHashMap<>();
        for (Map.Entry<String, SaveLinks> links : format.links.entrySet()) {
            SaveWriter out = new SaveWriter(this);
            try {
                links.getValue().write(world, all, out);
            } catch (RuntimeException thrown) {
                throw refusal("'" + links.getKey() + "'", thrown);
            }
            if (out.written().hasRemaining()) {
                blocks.put(links.getKey(), out.written());
            }
        }
        body.writeInt(blocks.size());
        blocks.forEach((name, block) -> {
            body.writeString(name);
            body.writeInt(Objects.requireNonNull(format.links.get(name)).version());
            body.writeBlock(block);
        });
    }

    private static SaveException refusal(String what, RuntimeException thrown) {
        return new SaveException("Cannot save " + what + ". " + SaveException.reason(thrown), thrown);
    }

    /** One component's values, in the order of their entities. */
    private final class Values<C extends Column> {
        final String name;
        final Codec<C> codec;
        final SaveWriter out = new SaveWriter(Saving.this);
        /** False for a tag, which is part of the structure, and so needs no declared access. */
        final boolean exist;

        int number;

        Values(String name, Codec<C> codec) {
            this.name = name;
            this.codec = codec;
            exist = !codec.layout.equals(Codec.TAG);
        }

        void write(Chunk chunk, int row) throws SaveException {
            try {
                codec.writer.write(chunk.read(codec.type), row, out);
            } catch (RuntimeException thrown) {
                throw refusal("'" + name + "' of " + Entity.toString(chunk.entity(row)), thrown);
            }
        }
    }
}
