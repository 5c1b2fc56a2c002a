package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/**
 * A thread's link in one list of parked threads, the latest first. Joining and leaving take constant time and allocate
 * nothing. Whoever holds the list's head guards it with a lock.
 */
final class Sleeper {
    final Runner runner;

    private @Nullable Sleeper earlier;
    private @Nullable Sleeper later;
    private boolean listed;

    Sleeper(Runner runner) {
        this.runner = runner;
    }

    boolean isListed() {
        return listed;
    }

    /** Returns the list's new head. */
    Sleeper join(@Nullable Sleeper head) {
        earlier = head;
        if (head != null) {
            head.later = this;
        }
        listed = true;
        return this;
    }

    /** Returns the list's new head. */
    @Nullable
    Sleeper leave(@Nullable Sleeper head) {
        Sleeper before = earlier;
        Sleeper after = later;
        if (before != null) {
            before.later = after;
        }
        if (after != null) {
            after.earlier = before;
        }
        earlier = null;
        later = null;
        listed = false;
        return head == this ? before : head;
    }
}
