package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.job;
import static dev.orrery.loop.Fixtures.loop;

import dev.orrery.ecs.World;
import dev.orrery.jobs.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a tick in which a job fills the heap with objects that stay reachable, and another after letting them go. */
final class FullHeapTicks {
    private static final List<Object[]> HOARD = new ArrayList<>(List.<Object[]>of(new Object[0]));

    /** Let go once the heap is full, so that it runs out again partway through reporting the failure. */
    private static final List<byte[]> SLACK = new ArrayList<>();

    private FullHeapTicks() {}

    private static void fill() {
        for (int size = 1 << 16; !HOARD.isEmpty(); ) {
            try {
                Object[] more = new Object[size];
                more[0] = HOARD.get(0);
                HOARD.set(0, more);
            } catch (OutOfMemoryError full) {
                size /= 16;
                if (size == 0) {
                    SLACK.clear();
                    throw full;
                }
            }
        }
    }

    public static void main(String[] arguments) {
        SLACK.add(new byte[Integer.parseInt(arguments[0])]);
        World world = new World();
        AtomicInteger ran = new AtomicInteger();
        Job count = ran::incrementAndGet;
        EngineSystem hog = job("Hog", Fixtures.writes(Fixtures.HEAT), FullHeapTicks::fill);
        EngineSystem later = job("Later", Fixtures.reads(Fixtures.HEAT), count);
        try (EngineLoop loop = loop(world, 1, hog, later)) {
            boolean threw = false;
            try {
                loop.tick(STEP);
            } catch (SystemFailedException | OutOfMemoryError expected) {
                threw = true;
            }
            HOARD.clear();
            System.out.println("threw: " + threw);
            loop.tick(STEP);
            System.out.println("later system ran: " + ran);
            world.create();
            System.out.println("entities: " + world.entityCount());
        }
    }
}
