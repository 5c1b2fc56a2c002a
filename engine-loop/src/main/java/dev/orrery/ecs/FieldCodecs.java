package dev.orrery.ecs;

/** The codecs of tags and of the built-in columns of numbers. */
final class FieldCodecs {
    private FieldCodecs() {}

    static <C extends Column> Codec<C> of(ComponentType<C> type) {
        Column sample = type.factory.get();
        if (sample instanceof TagColumn) {
            return new Codec<>(type, Codec.TAG, (column, row, out) -> {}, (column, row, in) -> {});
        }
        if (!(sample instanceof PackedColumn packed)) {
            throw new IllegalArgumentException(
                    type
                            + " holds objects or has a column of its own. Register it with a Codec that has a writer and a reader.");
        }
        int width = packed.width();
        if (sample instanceof FloatColumn) {
            return fields(
                    type,
                    "float",
                    width,
                    (column, row, field, out) -> out.writeFloat(((FloatColumn) column).get(row, field)),
                    (column, row, field, in) -> ((FloatColumn) column).set(row, field, in.readFloat()));
        }
        if (sample instanceof DoubleColumn) {
            return fields(
                    type,
                    "double",
                    width,
                    (column, row, field, out) -> out.writeDouble(((DoubleColumn) column).get(row, field)),
                    (column, row, field, in) -> ((DoubleColumn) column).set(row, field, in.readDouble()));
        }
        if (sample instanceof IntColumn) {
            return fields(
                    type,
                    "int",
                    width,
                    (column, row, field, out) -> out.writeInt(((IntColumn) column).get(row, field)),
                    (column, row, field, in) -> ((IntColumn) column).set(row, field, in.readInt()));
        }
        if (sample instanceof LongColumn) {
            return fields(
                    type,
                    "long",
                    width,
                    (column, row, field, out) -> out.writeLong(((LongColumn) column).get(row, field)),
                    (column, row, field, in) -> ((LongColumn) column).set(row, field, in.readLong()));
        }
        return fields(
                type,
                "entity",
                width,
                (column, row, field, out) -> out.writeEntity(((EntityColumn) column).get(row, field)),
                (column, row, field, in) -> ((EntityColumn) column).set(row, field, in.readEntity()));
    }

    private static <C extends Column> Codec<C> fields(
            ComponentType<C> type, String kind, int width, Field<SaveWriter> writer, Field<SaveReader> reader) {
        return new Codec<>(
                type,
                kind + "[" + width + "]",
                (column, row, out) -> writer.transferAll(column, row, width, out),
                (column, row, in) -> reader.transferAll(column, row, width, in));
    }

    private interface Field<S> {
        void transfer(Column column, int row, int field, S save);

        default void transferAll(Column column, int row, int width, S save) {
            for (int field = 0; field < width; field++) {
                transfer(column, row, field, save);
            }
        }
    }
}
