package dev.orrery.ecs;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A kind of data that entities can have, and the column that holds it. It is immutable, works in any number of worlds
 * and on any thread, and is known by its identity, so keep it in a constant. The name is for messages and digests. The methods
 * that refine a type return a new type.
 *
 * <p>A width that is not from 1 to 65,536 throws {@link IllegalArgumentException}.
 *
 * @param <C> the column
 */
public final class ComponentType<C extends Column> extends Resource {
    private static final int WIDEST = 65_536;

    final Supplier<C> factory;
    final List<ComponentType<?>> required;
    /** Those of the required types that are removed with this one. */
    final List<ComponentType<?>> brought;

    final Consumer<World> setUp;
    final boolean partitioned;
    final boolean owned;
    final Role role;
    /** The types whose marks tell snapshots that a row of this one may have changed. */
    final List<ComponentType<?>> companions;

    final int hash;

    private final boolean writable;
    private final ComponentType<C> publicType;
    private final @Nullable ComponentType<C> standIn;

    /** With an {@code owners} form, this is the public one. */
    private ComponentType(Draft<C> draft, @Nullable ComponentType<C> owners) {
        super(draft.name);
        factory = draft.factory;
        required = List.copyOf(draft.required);
        brought = List.copyOf(draft.brought);
        setUp = draft.setUp;
        partitioned = draft.partitioned;
        owned = draft.owned;
        role = draft.role;
        companions = List.copyOf(draft.companions);
        writable = owners == null;
        standIn = owners == null ? null : draft.standIn;
        hash = owners == null ? System.identityHashCode(this) : owners.hash;
        publicType = owned && owners == null ? new ComponentType<>(draft, this) : this;
    }

    /** Returns a type of {@code width} floats for each entity. */
    public static ComponentType<FloatColumn> floats(String name, int width) {
        return packed(name, width, FloatColumn::new);
    }

    /** Returns a type of {@code width} doubles for each entity. */
    public static ComponentType<DoubleColumn> doubles(String name, int width) {
        return packed(name, width, DoubleColumn::new);
    }

    /** Returns a type of {@code width} ints for each entity. */
    public static ComponentType<IntColumn> ints(String name, int width) {
        return packed(name, width, IntColumn::new);
    }

    /** Returns a type of {@code width} longs for each entity. */
    public static ComponentType<LongColumn> longs(String name, int width) {
        return packed(name, width, LongColumn::new);
    }

    /** Returns a type of {@code width} references to other entities, which copying remaps. */
    public static ComponentType<EntityColumn> entities(String name, int width) {
        return packed(name, width, EntityColumn::new);
    }

    /**
     * Returns a type of one object for each entity, which a copy of the entity shares. Snapshots and digests take
     * strings, enums and boxed primitives from it, and refuse any other object, which might change behind their back.
     */
    public static <T> ComponentType<ObjectColumn<T>> objects(String name) {
        return of(name, () -> new ObjectColumn<>(null, null));
    }

    /**
     * Returns a type of one object for each entity, of which a copy of the entity gets its own.
     *
     * @param copier called by {@link World#copyFrom} for each object that is not null; if it throws, the copying fails.
     *     Snapshots and restores call it too. For immutable objects it returns its argument, which spares them the
     *     rows that were not set.
     */
    public static <T> ComponentType<ObjectColumn<T>> objects(String name, UnaryOperator<T> copier) {
        Objects.requireNonNull(copier, "copier");
        return of(name, () -> new ObjectColumn<>(copier, null));
    }

    /** As {@link #objects(String, UnaryOperator)}, with a way to add an object that is not null to a digest. */
    public static <T> ComponentType<ObjectColumn<T>> objects(
            String name, UnaryOperator<T> copier, BiConsumer<T, Digest> digester) {
        Objects.requireNonNull(copier, "copier");
        Objects.requireNonNull(digester, "digester");
        return of(name, () -> new ObjectColumn<>(copier, digester));
    }

    /** Returns a type with no data, for queries to select by. */
    public static ComponentType<Column> tag(String name) {
        return of(name, TagColumn::new);
    }

    /** Returns a type with a column of your own. The factory returns a new, empty column for each chunk. */
    public static <C extends Column> ComponentType<C> of(String name, Supplier<C> factory) {
        return new ComponentType<>(new Draft<>(name, factory), null);
    }

    /**
     * Returns a type that brings others with it. They are added with it and cannot be removed before it; the owned ones
     * among them are removed with it.
     *
     * @throws IllegalArgumentException if one of them is a type that only its owner may add
     */
    public ComponentType<C> requiring(ComponentType<?>... others) {
        return refined(draft -> draft.require(others));
    }

    /** As {@link #requiring}, and they are removed with this type, unless another of the entity's requires them. */
    public ComponentType<C> bringing(ComponentType<?>... others) {
        return refined(draft -> {
            draft.require(others);
            draft.brought.addAll(List.of(others));
        });
    }

    /**
     * Returns a type whose values are no part of the simulation, such as a handle of a sound or a cache. Snapshots,
     * digests and saves leave them out. After {@code restore}, an entity that had the component just before still has
     * its value, and any other has the default.
     */
    public ComponentType<C> asTransient() {
        return refined(draft -> draft.role = Role.TRANSIENT);
    }

    /** Returns a type that only the drawing depends on, such as a tint. Snapshots have it, and digests leave it out. */
    public ComponentType<C> asCosmetic() {
        return refined(draft -> draft.role = Role.COSMETIC);
    }

    /**
     * For modules: returns a type whose values the module works out again from the rows that change, as matrices are.
     * Snapshots and digests treat it as {@linkplain #asTransient() transient}.
     */
    public ComponentType<C> asDerived() {
        return refined(draft -> draft.role = Role.DERIVED);
    }

    /**
     * For modules: returns a type whose column is also written without a mark, but only in rows that one of the others marks.
     * Snapshots then copy those rows too.
     */
    public ComponentType<C> changingWith(ComponentType<?>... others) {
        return refined(draft -> draft.companions.addAll(List.of(others)));
    }

    /** Returns whether the type is {@linkplain #asTransient() transient}. */
    public boolean isTransient() {
        return role == Role.TRANSIENT;
    }

    /**
     * For modules: returns a type whose entities share a chunk only if they have the same
     * {@linkplain World#setPartition partition}.
     */
    public ComponentType<C> partitioned() {
        return refined(draft -> draft.partitioned = true);
    }

    /**
     * For modules: returns a type that only the holder of the result may add, remove or write. Keep the result private,
     * and publish its {@link #publicType()}. The built-in columns refuse writes when they are read through that;
     * a column class of your own keeps its setters out of others' reach.
     */
    public ComponentType<C> owned() {
        return ownedAs(null);
    }

    /**
     * For modules: returns an {@linkplain #owned() owned} type that overrides another for a few entities. Through its
     * public type, an entity without it shows {@code standIn}'s column instead, in reads, in queries and in changes.
     *
     * @throws IllegalArgumentException if {@code standIn} has a stand-in of its own
     */
    public ComponentType<C> ownedWithStandIn(ComponentType<C> standIn) {
        if (standIn.publicType.standIn != null) {
            throw new IllegalArgumentException(standIn + " has a stand-in of its own, so it cannot be one.");
        }
        return ownedAs(standIn.publicType);
    }

    private ComponentType<C> ownedAs(@Nullable ComponentType<C> newStandIn) {
        return refined(draft -> {
            draft.owned = true;
            draft.standIn = newStandIn;
        });
    }

    /**
     * For modules: returns a type that prepares each world before it first gives the type to an entity, so that the
     * module's hooks miss none. The action may add hooks and ask for services, but must not change structure.
     */
    public ComponentType<C> withSetUp(Consumer<World> action) {
        return refined(draft -> draft.setUp = setUp.andThen(action));
    }

    private ComponentType<C> refined(Consumer<Draft<C>> change) {
        Draft<C> draft = new Draft<>(toString(), factory);
        draft.required.addAll(required);
        draft.brought.addAll(brought);
        draft.setUp = setUp;
        draft.partitioned = partitioned;
        draft.owned = owned;
        draft.role = role;
        draft.companions.addAll(companions);
        draft.standIn = publicType.standIn;
        change.accept(draft);
        return new ComponentType<>(draft, null);
    }

    /** For modules: returns the read-only form of an owned type. For any other, that is the type itself. */
    public ComponentType<C> publicType() {
        return publicType;
    }

    /** For modules: returns the type that is read instead of this one where this one is absent, or null. */
    public @Nullable ComponentType<C> standIn() {
        return standIn;
    }

    /** Returns whether this type can be added, removed and written: all can but the public form of an owned one. */
    public boolean isWritable() {
        return writable;
    }

    void checkWritable() {
        if (!isWritable()) {
            throw new IllegalArgumentException(ownedMessage());
        }
    }

    void checkPartitioned() {
        if (!partitioned) {
            throw new IllegalArgumentException(this + " has no partitions. Define it with partitioned().");
        }
    }

    void checkField(int field) {
        if (factory instanceof PackedFactory<C> packed && (field < 0 || field >= packed.width)) {
            throw noSuchField(field, packed.width);
        }
    }

    IndexOutOfBoundsException noSuchField(int field, int width) {
        return new IndexOutOfBoundsException(
                this + " has no field " + field + ". Its fields are 0 to " + (width - 1) + ".");
    }

    boolean requires(ComponentType<?> other) {
        return contains(required, other);
    }

    /** Returns whether another type is removed with this one, if nothing else requires it. */
    boolean takesAlong(ComponentType<?> other) {
        return contains(other.owned ? required : brought, other);
    }

    private static boolean contains(List<ComponentType<?>> types, ComponentType<?> other) {
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).publicType == other.publicType) {
                return true;
            }
        }
        return false;
    }

    String ownedMessage() {
        return this + " is kept up to date by the module that defines it, and others may only read it.";
    }

    @Override
    Resource identity() {
        return publicType;
    }

    private static <C extends Column> ComponentType<C> packed(String name, int width, IntFunction<C> column) {
        if (width < 1 || width > WIDEST) {
            throw new IllegalArgumentException(
                    "The width of " + name + " must be from 1 to " + WIDEST + ", but is " + width + ".");
        }
        return of(name, new PackedFactory<>(width, column));
    }

    /** What snapshots and digests make of a type's values. */
    enum Role {
        SIMULATED,
        COSMETIC,
        DERIVED,
        TRANSIENT;

        boolean isCopied() {
            return this == SIMULATED || this == COSMETIC;
        }
    }

    private static final class Draft<C extends Column> {
        final String name;
        final Supplier<C> factory;
        final Set<ComponentType<?>> required = new LinkedHashSet<>();
        final Set<ComponentType<?>> brought = new LinkedHashSet<>();
        final Set<ComponentType<?>> companions = new LinkedHashSet<>();
        Consumer<World> setUp = world -> {};
        boolean partitioned;
        boolean owned;
        Role role = Role.SIMULATED;

        @Nullable
        ComponentType<C> standIn;

        Draft(String name, Supplier<C> factory) {
            this.name = name;
            this.factory = Objects.requireNonNull(factory, "factory");
        }

        void require(ComponentType<?>[] types) {
            for (ComponentType<?> type : types) {
                type.checkWritable();
                required.add(type);
                required.addAll(type.required);
            }
        }
    }

    private record PackedFactory<C>(int width, IntFunction<C> column) implements Supplier<C> {
        @Override
        public C get() {
            return column.apply(width);
        }
    }
}
