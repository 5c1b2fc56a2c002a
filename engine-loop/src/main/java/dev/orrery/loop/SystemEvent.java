package dev.orrery.loop;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** A system's update, for Java Flight Recorder. Each slot reuses one. */
@Name("dev.orrery.System")
@Label("System")
@Description("One call of a system's update. Its jobs have events of their own, with the system as their group.")
@Category("Orrery")
@StackTrace(false)
final class SystemEvent extends Event {
    @Label("Name")
    @Nullable
    String name;

    @Label("Phase")
    @Nullable
    String phase;

    boolean start(SystemRunner system) {
        if (!isEnabled()) {
            return system.start();
        }
        begin();
        boolean going = system.start();
        end();
        name = system.name;
        phase = system.phase.name();
        commit();
        return going;
    }
}
