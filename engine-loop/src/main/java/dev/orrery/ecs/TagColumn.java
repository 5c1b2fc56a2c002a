package dev.orrery.ecs;

/** A column with no data. It exists so that gaining a tag is a change like any other. */
final class TagColumn extends Column {
    @Override
    protected void resize(int capacity) {}

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {}

    @Override
    protected void clearRow(int row) {}

    @Override
    protected void digest(int row, Digest digest) {}
}
