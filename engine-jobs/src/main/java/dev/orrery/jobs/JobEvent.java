package dev.orrery.jobs;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** A stretch of a job, for Java Flight Recorder. Use it only if {@link FlightRecording#isOn()}. */
@Name("dev.orrery.Job")
@Label("Job")
@Description("The time that one thread spent in one job")
@Category("Orrery")
@StackTrace(false)
final class JobEvent extends Event {
    private static final JobEvent PROBE = new JobEvent();

    @Label("Name")
    @Nullable
    String name;

    @Label("Category")
    @Nullable
    String category;

    @Label("Lane")
    @Nullable
    String lane;

    @Label("Group")
    @Description("The group that the job works for, such as a system")
    @Nullable
    String group;

    @Label("Batches")
    int batches;

    static boolean isWanted() {
        return PROBE.isEnabled();
    }

    /** Each activation reuses one event, so that recording makes no garbage. */
    static JobEvent beginIn(Activation activation) {
        JobEvent event = activation.event;
        if (event == null) {
            event = new JobEvent();
            activation.event = event;
        }
        event.begin();
        return event;
    }

    void commit(Activation activation, JobOptions options, int batchesRun) {
        end();
        JobGroup owner = activation.group;
        name = options.name;
        category = options.category;
        lane = activation.lane.name();
        group = owner == null ? null : owner.name();
        batches = batchesRun;
        commit();
    }
}
