/** A transform hierarchy that parallel jobs resolve, and the stages that take it to the screen. */
module dev.orrery.transform {
    requires static transitive org.jspecify;
    requires static jdk.incubator.vector;
    requires transitive dev.orrery.loop;
    requires transitive org.joml;

    exports dev.orrery.animation;
    exports dev.orrery.motion;
    exports dev.orrery.render;
    exports dev.orrery.spatial;
    exports dev.orrery.transform;

    provides dev.orrery.ecs.SaveModule with
            dev.orrery.transform.TransformSaves.Provider,
            dev.orrery.motion.MotionSaves.Provider,
            dev.orrery.render.RenderSaves.Provider,
            dev.orrery.spatial.SpatialSaves.Provider,
            dev.orrery.animation.AnimationSaves.Provider;
}
