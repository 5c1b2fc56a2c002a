package dev.orrery.ecs;

import java.util.ArrayDeque;

/** One component's values between a save and a world: read into chunks that no world has, and then handed on in order. */
final class StagedValues<C extends Column> {
    final String name;
    final ComponentType<C> type;
    /** The rows that are still to be read. */
    int expected;

    private final Codec.Reader<C> reader;
    private final SaveReader in;
    private final Components components;
    private final Table table;
    private final ArrayDeque<Chunk> chunks = new ArrayDeque<>();
    private int nextRow;

    StagedValues(String name, Codec<C> codec, int version, String layout, SaveReader in, World scratch) {
        this.name = name;
        this.in = in;
        type = codec.type;
        reader = codec.readerFor(version, layout);
        components = scratch.components;
        table = new Table(new TableKey(), new Archetype(new ComponentState[] {components.stateOf(type)}));
    }

    /** Memory grows with the rows that were really there, whatever the save declares. */
    @SuppressWarnings("unchecked")
    void read(long entity) {
        Chunk chunk = chunks.peekLast();
        if (chunk == null || chunk.size() == Chunk.MAX_ROWS) {
            chunk = new Chunk(components, table, 0, chunk == null ? 1 : Math.min(expected, Chunk.MAX_ROWS));
            chunks.add(chunk);
        }
        chunk.makeRoom();
        expected--;
        reader.read((C) chunk.column(0), chunk.append(entity, null, 0), in);
    }

    void checkEnd() {
        in.checkEnd();
    }

    void moveNextTo(Chunk target, int row) {
        Chunk chunk = chunks.getFirst();
        target.column(target.archetype.indexOf(type)).copyRow(row, chunk.column(0), nextRow++);
        if (nextRow == chunk.size()) {
            chunks.removeFirst();
            nextRow = 0;
        }
    }
}
