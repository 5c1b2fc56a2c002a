package dev.orrery.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One load: reads and checks all of a save while the world stays untouched, and then lets its entities arrive. */
final class Loading implements SaveLinks.Load {
    final SaveFormat format;

    private final World world;
    private final Arrival arrival;
    private final Set<String> names = new HashSet<>();
    /** By number; null for one that is dropped. */
    private final List<@Nullable StagedValues<?>> components = new ArrayList<>();

    private final List<Preparation> preparations = new ArrayList<>();

    private Arrival.Kind[] kinds = {};
    private long[] ids = {};

    private record Preparation(Runnable step, Runnable undo) {}

    Loading(SaveFormat format, World world) {
        this.format = format;
        this.world = world;
        arrival = new Arrival(world);
    }

    long[] load(String source, byte[] file) throws SaveException {
        world.structure.check("load");
        SaveFile.check(source, file);
        read(source, file);
        List<Runnable> undoing = new ArrayList<>();
        try {
            for (Preparation preparation : preparations) {
                undoing.add(0, preparation.undo);
                preparation.step.run();
            }
            Loading current = this;
            if (!preparations.isEmpty() && !Arrays.equals(ids, world.storage.entities.foresee(ids.length))) {
                // The values that were read hold ids that others have taken since.
                current = new Loading(format, world);
                current.read(source, file);
            }
            current.arrival.enter(current.kinds, current.ids);
            return current.ids;
        } catch (SaveException | RuntimeException | Error failure) {
            Errors.runAll(undoing, failure);
            throw failure;
        }
    }

    private void read(String source, byte[] file) throws SaveException {
        // As in a visit, a codec that changes structure is refused. So the ids to come stay as they were foreseen.
        world.structure.visits.incrementAndGet();
        try {
            SaveReader body = new SaveReader(this, file, SaveFile.HEADER, file.length - SaveFile.CHECKSUM);
            readComponents(body);
            readEntities(body, readKinds(body));
            readValues();
            readLinks(body);
            body.checkEnd();
        } catch (Refusal refusal) {
            throw SaveFile.refusal(source, String.valueOf(refusal.getMessage()), refusal.getCause());
        } catch (IllegalArgumentException malformed) {
            throw SaveFile.refusal(source, "It is malformed. " + malformed.getMessage(), malformed);
        } finally {
            world.structure.visits.decrementAndGet();
        }
    }

    private void readComponents(SaveReader body) {
        World scratch = new World();
        for (int left = limited(body.readCount(16), Components.MOST_TYPES, "components"); left > 0; left--) {
            String name = readName(body);
            int version = body.readInt();
            String layout = body.readString();
            SaveReader values = body.readBlock();
            Codec<?> codec = known(name, format.codecs.get(name));
            components.add(
                    codec == null
                            ? null
                            : about(name, () -> new StagedValues<>(name, codec, version, layout, values, scratch)));
        }
    }

    private String readName(SaveReader body) {
        String name = body.readString();
        if (!names.add(name)) {
            throw new IllegalArgumentException(SaveFile.quote(name) + " is in it twice.");
        }
        return name;
    }

    /** Returns null for a name that is dropped. */
    private <T> @Nullable T known(String name, @Nullable T registered) {
        if (registered == null && !format.dropped.contains(name)) {
            String advice = name.startsWith("orrery.")
                    ? "It is the library's: add the module that has it, merge META-INF/services in a fat jar, or use a"
                            + " newer release."
                    : "Register it with SaveFormat.Builder, or drop it there by name.";
            throw new Refusal("It holds " + SaveFile.quote(name) + ", which is unknown. " + advice, null);
        }
        return registered;
    }

    private List<Arrival.Kind> readKinds(SaveReader body) {
        List<Arrival.Kind> all = new ArrayList<>();
        for (int left = limited(body.readCount(4), World.maxEntities(), "kinds"); left > 0; left--) {
            int size = body.readCount(8);
            List<StagedValues<?>> members = new ArrayList<>();
            int[] partitions = new int[size];
            for (int i = 0, last = -1; i < size; i++) {
                last = within(body.readInt(), last + 1, components.size(), "A kind names component ");
                StagedValues<?> values = components.get(last);
                int partition = body.readInt();
                if (values != null) {
                    if (partition != 0 && !values.type.partitioned) {
                        throw new Refusal(
                                SaveFile.quote(values.name) + " was saved in a partition, but is not partitioned now.",
                                null);
                    }
                    partitions[members.size()] = partition;
                    members.add(values);
                }
            }
            all.add(size == 0 ? arrival.bare : new Arrival.Kind(members.toArray(StagedValues<?>[]::new), partitions));
        }
        return all;
    }

    private void readEntities(SaveReader body, List<Arrival.Kind> all) {
        int count = limited(body.readCount(4), World.maxEntities(), "entities");
        try {
            ids = world.storage.entities.foresee(count);
        } catch (IllegalStateException full) {
            throw new Refusal("It has " + count + " entities. " + full.getMessage(), full);
        }
        kinds = new Arrival.Kind[count];
        for (int i = 0; i < count; i++) {
            kinds[i] = all.get(within(body.readInt(), 0, all.size(), "An entity is of kind "));
            for (StagedValues<?> values : kinds[i].members) {
                values.expected++;
            }
        }
    }

    private void readValues() {
        for (int i = 0; i < ids.length; i++) {
            for (StagedValues<?> values : kinds[i].members) {
                try {
                    values.read(ids[i]);
                } catch (RuntimeException thrown) {
                    throw refusal(SaveFile.quote(values.name) + " of saved entity " + i, thrown);
                }
            }
        }
        for (StagedValues<?> values : components) {
            try {
                if (values != null) {
                    values.checkEnd();
                }
            } catch (RuntimeException thrown) {
                throw refusal(SaveFile.quote(values.name), thrown);
            }
        }
    }

    private void readLinks(SaveReader body) {
        for (int left = limited(body.readCount(12), Components.MOST_TYPES, "sets of links"); left > 0; left--) {
            String name = readName(body);
            int version = body.readInt();
            SaveReader in = body.readBlock();
            SaveLinks links = known(name, format.links.get(name));
            if (links == null) {
                continue;
            }
            try {
                if (version < 1 || version > links.version()) {
                    throw new IllegalArgumentException("It was saved in version " + version
                            + ", and this program reads versions 1 to " + links.version() + ".");
                }
                links.read(in, version, this);
                in.checkEnd();
            } catch (RuntimeException thrown) {
                throw refusal(SaveFile.quote(name), thrown);
            }
        }
    }

    private static <T> T about(String name, Supplier<T> step) {
        try {
            return step.get();
        } catch (RuntimeException thrown) {
            throw refusal(SaveFile.quote(name), thrown);
        }
    }

    private static Refusal refusal(String what, RuntimeException thrown) {
        return new Refusal(what + " is refused. " + SaveException.reason(thrown), thrown);
    }

    private static int limited(int count, int limit, String what) {
        if (count > limit) {
            throw new Refusal("It has " + count + " " + what + ", and the limit is " + limit + ".", null);
        }
        return count;
    }

    private static int within(int number, int from, int to, String what) {
        if (number < from || number >= to) {
            throw new IllegalArgumentException(what + number + ", which is out of range or of order.");
        }
        return number;
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public int count() {
        return ids.length;
    }

    @Override
    public long entity(int number) {
        return ids[number];
    }

    @Override
    public int readNumber(SaveReader in) {
        int reference = in.readInt();
        if (reference < 0 || reference > ids.length) {
            throw new IllegalArgumentException(
                    "A reference is to saved entity " + (reference - 1L) + ", but there are only " + ids.length + ".");
        }
        return reference - 1;
    }

    @Override
    public boolean has(int number, ComponentType<?> type) {
        for (StagedValues<?> values : kinds[number].members) {
            if (values.type.publicType() == type.publicType() || values.type.requires(type)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void startInPartitions(ComponentType<?> type, int[] values) {
        type.checkWritable();
        type.checkPartitioned();
        Objects.checkFromIndexSize(0, ids.length, values.length);
        arrival.startInPartitions(type, values);
    }

    @Override
    public void beforeEntities(Runnable step, Runnable undo) {
        preparations.add(new Preparation(Objects.requireNonNull(step, "step"), Objects.requireNonNull(undo, "undo")));
    }

    @Override
    public void beforeHooks(Runnable step) {
        arrival.beforeHooks.add(Objects.requireNonNull(step, "step"));
    }

    @Override
    public void afterHooks(Runnable step) {
        arrival.afterHooks.add(Objects.requireNonNull(step, "step"));
    }

    /** A reason that needs no more words. */
    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String reason, @Nullable Throwable cause) {
            super(reason, cause);
        }
    }
}
