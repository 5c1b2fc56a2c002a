package dev.orrery.ecs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Decides when a world and its modules give back the memory that they have stopped using. */
final class Trimming {
    /** What was unused for a whole period goes, so a burst is given back within two, and a steady load never. */
    static final int PERIOD = 128;

    /** Losing fewer entities than this frees too little to be worth a trim of its own. */
    private static final int SMALLEST_LEVEL = 1024;

    final List<Runnable> callbacks = new CopyOnWriteArrayList<>();

    private final World world;
    private long lastTick;
    private int age;
    private boolean trimming;

    /** The most entities that a flush outside a loop has seen since most were last destroyed. */
    private int crowd;
    /** Their number when it last doubled. */
    private int doubledAt;
    /** The flushes since then, up to a period. Idle ones may race and lose a count, which only delays a trim. */
    private int crowdAge;

    Trimming(World world) {
        this.world = world;
    }

    /**
     * Counts a tick, or outside a loop a flush that followed a change. Any other flush promises to touch nothing, so
     * other threads may be using the world.
     */
    void afterFlush(boolean followedChange) {
        long tick = world.guard.tickStamp();
        if (tick == 0 && crowdAge < PERIOD) {
            crowdAge++;
        }
        if ((tick == 0 ? followedChange : tick != lastTick) && world.structure.isAtRest()) {
            lastTick = tick;
            if (tick == 0 && hasLostALevel()) {
                trimAll();
            } else if (++age >= PERIOD) {
                trim();
            }
        }
    }

    /** Without a loop no later flush may get to trim. A crowd that stood for a period was no burst that is about to return. */
    private boolean hasLostALevel() {
        int alive = world.entityCount();
        if (alive > 2 * doubledAt + SMALLEST_LEVEL) {
            doubledAt = alive;
            crowdAge = 0;
        }
        crowd = Math.max(crowd, alive);
        if (crowd <= SMALLEST_LEVEL || alive >= crowd / 4) {
            return false;
        }
        crowd = alive;
        doubledAt = alive;
        return crowdAge >= PERIOD;
    }

    /** The first trim ends the period in which the memory was last used. */
    void trimAll() {
        trim();
        trim();
    }

    private void trim() {
        if (trimming) {
            return;
        }
        age = 0;
        trimming = true;
        Throwable thrown;
        try {
            world.storage.trim();
            world.structure.trim();
            world.playback.trim();
            thrown = Errors.runAll(callbacks, null);
            world.structure.flush();
        } catch (VirtualMachineError fatal) {
            throw world.storage.stop(fatal);
        } finally {
            trimming = false;
        }
        Errors.rethrow(thrown);
    }
}
