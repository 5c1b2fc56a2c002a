package dev.orrery.loop;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** A tick, for Java Flight Recorder. Each loop reuses one. */
@Name("dev.orrery.Tick")
@Label("Tick")
@Description("One tick of a loop")
@Category("Orrery")
@StackTrace(false)
final class TickEvent extends Event {
    @Label("Number")
    long number;

    @Label("Fixed Steps")
    int steps;

    static TickEvent begin(@Nullable TickEvent reused) {
        TickEvent event = reused != null ? reused : new TickEvent();
        event.begin();
        return event;
    }

    void commit(LoopTime time) {
        end();
        number = time.tickCount();
        steps = time.stepsThisTick();
        commit();
    }
}
