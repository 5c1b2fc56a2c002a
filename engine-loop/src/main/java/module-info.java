/** A world of entities in chunks, and a loop that runs systems over it without races. */
module dev.orrery.loop {
    requires static transitive org.jspecify;
    requires static jdk.jfr;
    requires transitive dev.orrery.jobs;

    exports dev.orrery.ecs;
    exports dev.orrery.loop;

    uses dev.orrery.ecs.SaveModule;
}
