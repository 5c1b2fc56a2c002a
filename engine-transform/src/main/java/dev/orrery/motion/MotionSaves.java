package dev.orrery.motion;

import dev.orrery.ecs.Codec;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveModule;
import dev.orrery.transform.RenderTransform;

/** How bodies are saved. Blends and fading errors are not: a loaded body is drawn at its pose at once, as a copy is. */
final class MotionSaves {
    private MotionSaves() {}

    /** Public for the service loader alone, and nested so that it is no part of the API. */
    public static final class Provider implements SaveModule {
        /** Creates the provider. */
        public Provider() {}

        @Override
        public void register(SaveFormat.Builder format) {
            format.component(
                            "orrery.Interpolated",
                            Codec.of(Interpolated.TYPE, (bodies, row, out) -> {}, (bodies, row, in) -> {}))
                    .component(
                            "orrery.Smoothed",
                            Codec.of(
                                    Smoothed.TYPE,
                                    (bodies, row, out) -> {
                                        out.writeFloat(bodies.halfLifeSeconds(row));
                                        out.writeFloat(bodies.snapDistance(row));
                                    },
                                    (bodies, row, in) -> bodies.configure(row, in.readFloat(), in.readFloat())))
                    .leaveOut(StalePoses.TYPE)
                    .leaveOut(RenderTransform.POSE, Interpolated.TYPE);
        }
    }
}
