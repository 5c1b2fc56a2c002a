package dev.orrery.loop;

import jdk.jfr.FlightRecorder;

/** Guards all use of the loop's events, so that Java Flight Recorder is not loaded where it is absent or unused. */
final class FlightRecording {
    private static final Module LOOP = FlightRecording.class.getModule();
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").map(LOOP::canRead).orElse(false);

    private FlightRecording() {}

    static boolean hasStarted() {
        return PRESENT && FlightRecorder.isInitialized();
    }
}
