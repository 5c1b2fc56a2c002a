package dev.orrery.ecs;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entities made by the creating calls that are under way, and by their hooks, so that a failure spares the others. */
final class Creations {
    private static final int MOST_NAMED = 16;
    private static final int MOST_KEPT = 1024;

    private long[] made = new long[16];
    private int count;
    private int openCalls;
    /** Sorted: what the call that is being undone has made. */
    private long @Nullable [] undone;

    /** Begins a call, and returns where its entities start. */
    int begin() {
        openCalls++;
        return count;
    }

    void add(long entity) {
        if (count == made.length) {
            made = Arrays.copyOf(made, 2 * count);
        }
        made[count++] = entity;
    }

    void end() {
        if (--openCalls == 0) {
            count = 0;
            made = made.length > MOST_KEPT ? new long[16] : made;
        }
    }

    void beginUndoing(int first) {
        undone = Arrays.copyOfRange(made, first, count);
        Arrays.sort(undone);
    }

    void endUndoing() {
        undone = null;
    }

    /** Returns whether the owner is being undone, and the dependent was there before. */
    boolean spares(long owner, long dependent) {
        return isUndone(owner) && !isUndone(dependent);
    }

    private boolean isUndone(long entity) {
        return undone != null && Arrays.binarySearch(undone, entity) >= 0;
    }

    /** Not through {@link Errors#add}, whose limit must not hide a loss. */
    void reportOlder(long[] destroyed, Throwable failure) {
        long[] older = Arrays.stream(destroyed).filter(each -> !isUndone(each)).toArray();
        if (older.length > 0) {
            failure.addSuppressed(new IllegalStateException("The hooks of what the failed call had made also destroyed "
                    + Arrays.stream(older)
                            .limit(MOST_NAMED)
                            .mapToObj(Entity::toString)
                            .collect(joining(", "))
                    + (older.length > MOST_NAMED ? " and " + (older.length - MOST_NAMED) + " more." : ".")));
        }
    }

    boolean isUnderWay() {
        return openCalls > 0;
    }
}
