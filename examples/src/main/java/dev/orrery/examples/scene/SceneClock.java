package dev.orrery.examples.scene;

import dev.orrery.loop.LoopTime;

/** The time by which a scene moves: the loop's, from an origin that can be moved between ticks. */
public final class SceneClock {
    private double origin;

    SceneClock() {}

    double seconds(LoopTime time) {
        return time.seconds() - origin;
    }

    double lastStepSeconds(LoopTime time) {
        return time.stepCount() * time.fixedStepSeconds() - origin;
    }

    void set(LoopTime time, double seconds) {
        origin = time.seconds() - seconds;
    }
}
