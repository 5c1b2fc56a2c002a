package dev.orrery.ecs;

import org.jspecify.annotations.Nullable;

/** The commands behind {@link CommandBuffer}'s methods. Each reads what its method put. */
final class BuiltInCommands {
    static final Command DESTROY = (world, in) -> world.destroy(in.nextEntity());
    static final Command ADD = (world, in) -> world.add(in.nextEntity(), type(in));
    static final Command REMOVE = (world, in) -> world.remove(in.nextEntity(), type(in));
    static final Command SET_PARTITION = (world, in) -> world.setPartition(in.nextEntity(), type(in), nextInt(in));

    static final Command CREATE_WITH_ONE = (world, in) -> in.created(world.create(type(in)));
    static final Command CREATE = (world, in) -> {
        ComponentType<?>[] types = world.playback.typeArray(nextInt(in));
        for (int i = 0; i < types.length; i++) {
            types[i] = type(in);
        }
        in.created(world.create(types));
    };

    static final Command SET = (world, in) -> {
        long entity = in.nextEntity();
        Column column = world.write(entity, type(in));
        int row = world.rowOf(entity);
        int field = nextInt(in);
        if (column instanceof FloatColumn floats) {
            floats.set(row, field, in.nextFloat());
        } else if (column instanceof DoubleColumn doubles) {
            doubles.set(row, field, Double.longBitsToDouble(in.nextLong()));
        } else if (column instanceof IntColumn ints) {
            ints.set(row, field, nextInt(in));
        } else if (column instanceof LongColumn longs) {
            longs.set(row, field, in.nextLong());
        } else if (column instanceof EntityColumn entities) {
            entities.set(row, field, in.nextEntity());
        } else {
            setObject(column, row, in.nextObject());
        }
    };

    private BuiltInCommands() {}

    @SuppressWarnings("unchecked") // CommandBuffer.setObject's signature matched the value to the column.
    private static void setObject(Column column, int row, @Nullable Object value) {
        ((ObjectColumn<Object>) column).set(row, value);
    }

    private static ComponentType<?> type(Command.Reader in) {
        return in.nextObject(ComponentType.class);
    }

    private static int nextInt(Command.Reader in) {
        return (int) in.nextLong();
    }
}
