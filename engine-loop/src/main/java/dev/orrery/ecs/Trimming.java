package dev.orrery.ecs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Decides when a world and its modules give back the memory that they have stopped using. */
final class Trimming {
    /** What was unused for a whole period goes, so a burst is given back within two, and a steady load never. */
    static final int PERIOD = 128;

    final List<Runnable> callbacks = new CopyOnWriteArrayList<>();

    private final World world;
    private long lastTick;
    private int age;
    private boolean trimming;

    Trimming(World world) {
        this.world = world;
    }

    /**
     * Counts a tick, or outside a loop a flush that followed a change. Any other flush promises to touch nothing, so
     * other threads may be using the world.
     */
    void afterFlush(boolean followedChange) {
        long tick = world.guard.tickStamp();
        if ((tick == 0 ? followedChange : tick != lastTick) && world.structure.isAtRest()) {
            lastTick = tick;
            if (++age >= PERIOD) {
                trim();
            }
        }
    }

    void trim() {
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
