package dev.orrery.ecs;

import java.util.function.LongPredicate;

/** Hands out placeholders, and knows the entity of each for as long as that lives. */
final class Placeholders {
    /*
     * A log takes placeholders a series at a time, and starts a new series whenever it is emptied. A series is pending
     * until its log is played or dropped. That tells a placeholder that comes too early, which is an error, from one
     * whose entity is gone, without a record of the dead.
     */

    private static final int SERIES = 256;
    /** Sweeping this many positions for each new entry keeps the dead to a quarter of the table. */
    private static final int SWEEP = 4;

    private final Entities entities;
    private final LongPredicate isAlive;
    /** For the thread that changes structure. */
    private final EntityMap created = new EntityMap();
    /** The first placeholder of each pending series. Guarded by this. */
    private final EntityMap pending = new EntityMap();

    private long lastSeries;
    /** The most entities that were alive since all of {@link #created} was last swept. */
    private int mostAlive;

    Placeholders(Entities entities) {
        this.entities = entities;
        isAlive = entities::isAlive;
    }

    /** Returns the placeholder that follows one, or the first of a new series after zero. Any thread may call it. */
    long after(long previous) {
        return previous == 0 || startsSeries(previous - 1) ? startSeries() : previous - 1;
    }

    private static boolean startsSeries(long placeholder) {
        return placeholder % SERIES == 0;
    }

    private synchronized long startSeries() {
        lastSeries -= SERIES;
        pending.put(lastSeries, lastSeries);
        return lastSeries;
    }

    /** Notes that the creation behind a placeholder is being played or dropped. Any thread may call it. */
    void settle(long placeholder) {
        if (startsSeries(placeholder)) {
            synchronized (this) {
                pending.remove(placeholder);
            }
        }
    }

    synchronized boolean isPending(long placeholder) {
        return pending.get(placeholder - placeholder % SERIES) != Entity.NONE;
    }

    void bind(long placeholder, long entity) {
        created.sweep(SWEEP, isAlive);
        created.put(placeholder, entity);
        mostAlive = Math.max(mostAlive, entities.count());
    }

    /** Returns the entity, which may be dead, or {@link Entity#NONE}. */
    long resolve(long placeholder) {
        return created.get(placeholder);
    }

    void trim() {
        if (mostAlive - entities.count() > created.size() / 2) {
            created.sweep(created.capacity(), isAlive);
            mostAlive = 0;
        }
        mostAlive = Math.max(mostAlive, entities.count());
        created.trim();
        synchronized (this) {
            pending.trim();
        }
    }
}
