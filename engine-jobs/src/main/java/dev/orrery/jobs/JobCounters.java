package dev.orrery.jobs;

/** What a scheduler has done since it was created. Immutable, so any thread may read it. */
public final class JobCounters {
    private final long jobsRun;
    private final long steals;
    private final long parks;

    JobCounters(long jobsRun, long steals, long parks) {
        this.jobsRun = jobsRun;
        this.steals = steals;
        this.parks = parks;
    }

    /** Returns the number of jobs that started. A parallel job counts once; a skipped one does not count. */
    public long jobsRun() {
        return jobsRun;
    }

    /** Returns the number of times that a thread took work that another thread had queued for itself. */
    public long steals() {
        return steals;
    }

    /** Returns the number of times that a worker or a waiting thread parked. */
    public long parks() {
        return parks;
    }

    /** Returns the three numbers as text for people, whose form may change. */
    @Override
    public String toString() {
        return jobsRun + " jobs run, " + steals + " steals, " + parks + " parks";
    }
}
