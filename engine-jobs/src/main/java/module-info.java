/** A work-stealing job scheduler whose steady state allocates nothing. */
module dev.orrery.jobs {
    requires static transitive org.jspecify;
    requires static jdk.jfr;
    requires org.jctools.core;

    exports dev.orrery.jobs;
}
