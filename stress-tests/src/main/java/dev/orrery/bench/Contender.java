package dev.orrery.bench;

/** One implementation of a transform hierarchy, holding one scene. Nodes are the scene's indices. */
interface Contender extends AutoCloseable {
    void writeAll(Pose pose);

    void write(int[] nodes, Pose pose);

    /** A parent of -1 makes a root. */
    void reparent(int[] nodes, int[] parents);

    /** Destroys the leaves that the last call made, and makes a new one under each of these nodes. */
    void replaceExtras(int[] parents, Pose pose);

    /** Brings all world matrices up to date. */
    void update();

    /** Returns a world matrix as four columns of three. The extra leaves are numbered after the scene's nodes. */
    float[] worldMatrix(int node);

    @Override
    default void close() {}
}
