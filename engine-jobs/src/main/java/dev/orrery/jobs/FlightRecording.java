package dev.orrery.jobs;

import jdk.jfr.FlightRecorder;

/** Tells whether Java Flight Recorder wants {@link JobEvent}s, without loading it where it is absent or unused. */
final class FlightRecording {
    private static final boolean PRESENT = ModuleLayer.boot()
            .findModule("jdk.jfr")
            .filter(FlightRecording.class.getModule()::canRead)
            .isPresent();

    private FlightRecording() {}

    static boolean isOn() {
        return PRESENT && FlightRecorder.isInitialized() && JobEvent.isWanted();
    }
}
