package dev.orrery.ecs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Saves worlds and subtrees, and loads them into any world. It knows the library's own components, and those that you
 * register. It is immutable, and any thread may use it.
 *
 * <p>Saving reads the world, so nothing may write it meanwhile, and during a phase the caller's system must declare what
 * is saved, except for tags. Loading is a structural change.
 *
 * <p>What cannot be saved or loaded throws {@link SaveException}. A save is checked in full before the world is touched,
 * so a refused one runs no hook and uses up no id. If an add hook throws, the new entities are destroyed again, as for
 * {@link World#copyFrom}, and its exception comes out.
 */
public final class SaveFormat {
    /** Sorted, like the links, so that neither a file nor a load depends on the order of registering. */
    final SortedMap<String, Codec<?>> codecs;

    final SortedMap<String, SaveLinks> links;
    final Map<String, Object> assets;
    final IdentityHashMap<Object, String> assetNames;
    final Set<String> dropped;
    final boolean cutsOutsideReferences;

    /** By public type. */
    final Map<ComponentType<?>, String> names;

    private final List<LeftOut> leftOut;

    private record LeftOut(ComponentType<?> type, ComponentType<?> beside) {}

    private SaveFormat(Builder builder) {
        codecs = new TreeMap<>(builder.codecs);
        links = new TreeMap<>(builder.links);
        assets = new HashMap<>(builder.assets);
        assetNames = new IdentityHashMap<>(builder.assetNames);
        dropped = Set.copyOf(builder.dropped);
        cutsOutsideReferences = builder.cutsOutsideReferences;
        names = new HashMap<>(builder.names);
        leftOut = List.copyOf(builder.leftOut);
    }

    /** Starts a format that has the components of every {@link SaveModule} that the library's class loader can see. */
    public static Builder builder() {
        Builder builder = new Builder().component("orrery.IgnoredByDigest", Digest.IGNORED);
        ServiceLoader.load(SaveModule.class, SaveModule.class.getClassLoader())
                .forEach(module -> module.register(builder));
        return builder;
    }

    /**
     * Saves all of a world's entities. The file is written under another name and then renamed, so a failure leaves an
     * older one whole.
     */
    public void save(World world, Path file) throws IOException {
        SaveFile.replace(file, toBytes(world));
    }

    /**
     * As {@link #save(World, Path)}, for some entities and their subtrees. One whose parent is not saved becomes a root,
     * with the same local pose.
     *
     * @throws IllegalArgumentException if an entity is dead, or is listed twice
     */
    public void save(World world, long[] roots, Path file) throws IOException {
        SaveFile.replace(file, toBytes(world, roots));
    }

    /** Returns what {@link #save(World, Path)} would write. */
    public byte[] toBytes(World world) throws SaveException {
        return Saving.ofAll(this, world).write();
    }

    /** Returns what {@link #save(World, long[], Path)} would write. */
    public byte[] toBytes(World world, long[] roots) throws SaveException {
        return Saving.ofSubtrees(this, world, roots).write();
    }

    /**
     * Adds the entities of a save to a world, and returns them all. The roots that were listed for saving come first, in
     * their order. Those of a whole world are in the order of their old {@linkplain Entity#index indices}.
     */
    public long[] load(World world, Path file) throws IOException {
        return new Loading(this, world).load(file.toString(), SaveFile.read(file));
    }

    /** As {@link #load(World, Path)}, from the bytes of a save. */
    public long[] load(World world, byte[] save) throws SaveException {
        return new Loading(this, world).load("the save", save);
    }

    boolean leavesOut(ComponentType<?> type, Archetype archetype) {
        return type.isTransient()
                || (type.owned && type.role == ComponentType.Role.DERIVED && !names.containsKey(type))
                || leftOut.stream().anyMatch(each -> each.type == type && archetype.indexOf(each.beside) >= 0);
    }

    /**
     * Collects the names of a format, for one thread at a time. A name stands in files, so keep it for good. Using a name
     * or a type twice throws {@link IllegalArgumentException}. Names that begin with {@code orrery.} are the library's.
     */
    public static final class Builder {
        private final Map<String, Codec<?>> codecs = new HashMap<>();
        private final Map<ComponentType<?>, String> names = new HashMap<>();
        private final Map<String, SaveLinks> links = new HashMap<>();
        private final Map<String, Object> assets = new HashMap<>();
        private final IdentityHashMap<Object, String> assetNames = new IdentityHashMap<>();
        private final Set<String> dropped = new HashSet<>();
        private final List<LeftOut> leftOut = new ArrayList<>();
        private boolean cutsOutsideReferences;

        private Builder() {}

        /** Registers a tag, or a type of numbers or entities, with {@link Codec#of(ComponentType)}. */
        public Builder component(String name, ComponentType<?> type) {
            return component(name, Codec.of(type));
        }

        /**
         * Registers a component with its codec.
         *
         * @throws IllegalArgumentException also if the type is transient
         */
        public Builder component(String name, Codec<?> codec) {
            checkFree(name);
            ComponentType<?> type = codec.type.publicType();
            if (type.isTransient()) {
                throw new IllegalArgumentException(type + " is transient, so it is never saved. Do not register it.");
            }
            String earlier = names.putIfAbsent(type, name);
            if (earlier != null) {
                throw new IllegalArgumentException(type + " is already registered, as '" + earlier + "'.");
            }
            codecs.put(name, codec);
            return this;
        }

        /**
         * Names an object that the program makes for itself and that entities share, such as a set of clips, a skin or a
         * transform function. A save holds only the name. An object is known by its identity. It may have several names,
         * which all load, and the first is the one that is saved.
         */
        public Builder asset(String name, Object asset) {
            Objects.requireNonNull(name, "name");
            if (assets.putIfAbsent(name, Objects.requireNonNull(asset, "asset")) != null) {
                throw new IllegalArgumentException("Two assets are called '" + name + "'.");
            }
            assetNames.putIfAbsent(asset, name);
            return this;
        }

        /** Has loads pass over a component that the program no longer has, where they would refuse the save. */
        public Builder drop(String name) {
            checkFree(name);
            dropped.add(name);
            return this;
        }

        /**
         * Has a save of subtrees store a reference to an entity outside them as {@link Entity#NONE}, where it would be
         * refused.
         */
        public Builder cutOutsideReferences() {
            cutsOutsideReferences = true;
            return this;
        }

        /**
         * For modules: leaves out a component that the module makes again after a load. One that is owned and
         * {@linkplain ComponentType#asDerived() derived} needs no such call.
         */
        public Builder leaveOut(ComponentType<?> type) {
            return leaveOut(type, type);
        }

        /** For modules: as {@link #leaveOut(ComponentType)}, only for entities that also have another component. */
        public Builder leaveOut(ComponentType<?> type, ComponentType<?> beside) {
            leftOut.add(new LeftOut(type.publicType(), beside.publicType()));
            return this;
        }

        /** For modules: registers state that is kept outside columns. Links are written and read in order of name. */
        public Builder links(String name, SaveLinks state) {
            checkFree(name);
            links.put(name, Objects.requireNonNull(state, "state"));
            return this;
        }

        /** Returns the format. The builder can go on to make another. */
        public SaveFormat build() {
            return new SaveFormat(this);
        }

        private void checkFree(String name) {
            Objects.requireNonNull(name, "name");
            if (codecs.containsKey(name) || links.containsKey(name) || dropped.contains(name)) {
                throw new IllegalArgumentException("The name '" + name + "' is already registered.");
            }
        }
    }
}
