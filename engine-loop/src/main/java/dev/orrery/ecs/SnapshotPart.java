package dev.orrery.ecs;

/**
 * State outside columns that {@linkplain World#addSnapshotPart joins} a world's snapshots: a score, a random generator, a
 * module's tables. The world calls it while nothing else runs. It may read the world, and must not change structure.
 *
 * @param <S> the copy that each snapshot keeps, and reuses
 */
public interface SnapshotPart<S> {
    /** Returns a new copy, of the state as it is at first. A snapshot from before the part joined restores that. */
    S newState();

    /** Overwrites a copy with the present state. */
    void save(S into);

    /** Called before a restore changes anything. The default does nothing. */
    default void beforeRestore() {}

    /** Sets the present state from a copy, which stays as it is. Entities and components are already back. */
    void restore(S from);

    /** Adds what belongs to the simulation to a digest. The default adds nothing. */
    default void digest(Digest digest) {}
}
