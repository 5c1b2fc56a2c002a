package dev.orrery.loop;

/**
 * For modules: where in its phase a system runs. Each slot ends as a phase does, with its jobs done and its commands
 * played back, so the outer two suit a system that must see the world just before or just after all that the phase
 * does. Later versions may add slots.
 */
public enum Slot {
    /** Before the phase's ordinary systems. */
    FIRST,
    /** Among the ordinary systems. */
    MIDDLE,
    /** After the ordinary systems and their commands. */
    LAST
}
