package dev.orrery.ecs;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * How one component's values are saved and loaded. It is immutable, and the methods that refine it return a new one.
 *
 * <p>A reader fills a row that has the default value, in a column that belongs to no world yet. It throws
 * {@link IllegalArgumentException} to refuse what it finds. Neither a reader nor a writer may change a world.
 *
 * @param <C> the column
 */
public final class Codec<C extends Column> {
    /** The layout of a component that has no values. */
    static final String TAG = "tag";

    /** The layout of values that only their codec understands. */
    static final String CUSTOM = "custom";

    /** The layout of custom values that each come after a boolean, which is false for null. */
    static final String OBJECT = "object";

    final ComponentType<C> type;
    final String layout;
    final int version;
    final Writer<C> writer;

    private final Reader<C> reader;
    private final Map<Integer, Reader<C>> migrations;

    Codec(ComponentType<C> type, String layout, Writer<C> writer, Reader<C> reader) {
        this(type, layout, 1, writer, reader, Map.of());
    }

    private Codec(
            ComponentType<C> type,
            String layout,
            int version,
            Writer<C> writer,
            Reader<C> reader,
            Map<Integer, Reader<C>> migrations) {
        type.checkWritable();
        this.type = type;
        this.layout = layout;
        this.version = version;
        this.writer = Objects.requireNonNull(writer, "writer");
        this.reader = Objects.requireNonNull(reader, "reader");
        this.migrations = migrations;
    }

    /**
     * Returns the codec of a tag, or of a type of floats, doubles, ints, longs or entities. It writes the fields in order.
     *
     * @throws IllegalArgumentException for any other type
     */
    public static <C extends Column> Codec<C> of(ComponentType<C> type) {
        return FieldCodecs.of(type);
    }

    /** Returns a codec for a column of your own. */
    public static <C extends Column> Codec<C> of(ComponentType<C> type, Writer<C> writer, Reader<C> reader) {
        return new Codec<>(type, CUSTOM, writer, reader);
    }

    /** Returns a codec for a column of objects. A null is saved too, with no call of the writer, a reader or a migration. */
    public static <T> Codec<ObjectColumn<T>> objects(
            ComponentType<ObjectColumn<T>> type, BiConsumer<T, SaveWriter> writer, Function<SaveReader, T> reader) {
        Objects.requireNonNull(writer, "writer");
        Objects.requireNonNull(reader, "reader");
        return new Codec<>(
                type,
                OBJECT,
                (column, row, out) -> {
                    T value = column.get(row);
                    out.writeBoolean(value != null);
                    if (value != null) {
                        writer.accept(value, out);
                    }
                },
                (column, row, in) -> column.set(row, reader.apply(in)));
    }

    /**
     * Returns a codec that writes another version than 1. Raise it whenever the fields or their meaning change.
     *
     * @throws IllegalArgumentException if the version is lower than it was
     */
    public Codec<C> withVersion(int newVersion) {
        if (newVersion < version) {
            throw new IllegalArgumentException(
                    "The version of " + type + " must be at least " + version + ", but is " + newVersion + ".");
        }
        return new Codec<>(type, layout, newVersion, writer, reader, migrations);
    }

    /**
     * Returns a codec that also loads an older version, with a reader that takes all the values of a row as that wrote them.
     *
     * @throws IllegalArgumentException unless the old version is from 1 to below this codec's
     */
    public Codec<C> withMigration(int oldVersion, Reader<C> migration) {
        if (oldVersion < 1 || oldVersion >= version) {
            throw new IllegalArgumentException("A migration of " + type + " must be from a version below " + version
                    + " and from 1 up, but is from " + oldVersion + ". Call withVersion first.");
        }
        Map<Integer, Reader<C>> more = new HashMap<>(migrations);
        more.put(oldVersion, migration);
        return new Codec<>(type, layout, version, writer, reader, Map.copyOf(more));
    }

    Reader<C> readerFor(int savedVersion, String savedLayout) {
        if (savedVersion == version && !savedLayout.equals(layout)) {
            throw new IllegalArgumentException("It was saved as " + SaveFile.quote(savedLayout) + ", but is now '"
                    + layout + "'. Give its codec a new version, and a migration from version " + version + ".");
        }
        Reader<C> found = savedVersion == version ? reader : migrations.get(savedVersion);
        if (found == null) {
            throw new IllegalArgumentException(
                    "It was saved in version " + savedVersion + ", and this program has version " + version
                            + (savedVersion > version ? ". Use a newer program." : ". Give its codec a migration."));
        }
        if (!savedLayout.equals(OBJECT)) {
            return found;
        }
        return (column, row, in) -> {
            if (in.readBoolean()) {
                found.read(column, row, in);
            }
        };
    }

    /**
     * Saves a row.
     *
     * @param <C> the column
     */
    @FunctionalInterface
    public interface Writer<C> {
        /** Writes the values of a row. */
        void write(C column, int row, SaveWriter out);
    }

    /**
     * Loads a row.
     *
     * @param <C> the column
     */
    @FunctionalInterface
    public interface Reader<C> {
        /** Reads the values of a row, and sets them. */
        void read(C column, int row, SaveReader in);
    }
}
