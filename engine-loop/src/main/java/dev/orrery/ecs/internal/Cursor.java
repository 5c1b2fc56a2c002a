package dev.orrery.ecs.internal;

/** How far a reader of changes has got. */
public final class Cursor {
    /** The version of a reader that has never read. */
    public static final long NEVER = -1;

    long version = NEVER;

    /** Returns the newest version that the reader has seen. */
    public long version() {
        return version;
    }
}
