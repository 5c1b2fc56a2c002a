package dev.orrery.soak;

import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobStatus;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One handle of a random graph: what it was told to do, and what became of it. Its jobs write plain fields, so that a
 * missing ordering shows as a wrong count.
 */
final class Plan {
    /** What a job throws when the plan says so. It has no stack trace, since a run throws very many. */
    static final class PlannedFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        PlannedFailure() {
            super("planned", null, false, false);
        }
    }

    final List<Plan> dependencies;
    final boolean throwing;

    /** How often each index ran. A job that is not parallel has one index, and a combination or a bridge none. */
    final int[] runs;

    /** Whether a parallel job has read its length. A cancellation may still skip all its batches. */
    boolean opened;

    boolean started;
    volatile JobHandle handle = JobHandle.DONE;

    /** Whether a call to cancel returned true. */
    boolean cancelled;

    @Nullable
    Plan continuation;

    Plan(List<Plan> dependencies, int indices, boolean throwing) {
        this.dependencies = dependencies;
        this.throwing = throwing;
        runs = new int[indices];
    }

    /** Returns whether the plan has done all its work, as far as the calling thread can see. */
    boolean ranWhole() {
        for (int count : runs) {
            if (count != 1) {
                return false;
            }
        }
        return continuation == null || continuation.ranWhole();
    }

    /** Returns what is wrong with a plan whose handle is final, or null. */
    @Nullable
    String fault() {
        JobStatus inherited = JobStatus.SUCCEEDED;
        for (Plan dependency : dependencies) {
            inherited = worse(inherited, dependency.handle.status());
        }
        JobStatus expected = worse(inherited, cancelled ? JobStatus.CANCELLED : JobStatus.SUCCEEDED);
        if (started) {
            if (inherited != JobStatus.SUCCEEDED) {
                return "ran behind a dependency that is " + inherited;
            }
            expected = worse(expected, continuation == null ? JobStatus.SUCCEEDED : continuation.handle.status());
            expected = worse(expected, throwing ? JobStatus.FAILED : JobStatus.SUCCEEDED);
        }
        if (expected == JobStatus.PENDING || handle.status() != expected) {
            return "is " + handle.status() + ", but what it did and waited for makes it " + expected;
        }
        boolean right = expected == JobStatus.SUCCEEDED ? ranWhole() : !(cancelled && ranWhole());
        for (int count : runs) {
            right &= count <= 1;
        }
        return right ? null : "is " + expected + " after running its indices " + Arrays.toString(runs) + " times";
    }

    /** From best to worst: succeeded, cancelled, failed, pending. */
    private static JobStatus worse(JobStatus a, JobStatus b) {
        boolean keepsFirst =
                a == JobStatus.PENDING || b == JobStatus.SUCCEEDED || (a == JobStatus.FAILED && b != JobStatus.PENDING);
        return keepsFirst ? a : b;
    }
}
