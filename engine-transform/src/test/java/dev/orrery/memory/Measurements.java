package dev.orrery.memory;

import com.sun.management.ThreadMXBean;
import dev.orrery.jobs.JobScheduler;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Arrays;
import java.util.Random;

/** Puts a game through levels and then through a steady fight, and prints what memory it holds and allocates. */
final class Measurements {
    static final int LEVELS = 3;

    private static final long SEED = 1;
    private static final int TICKS_TO_SETTLE = 400;

    /** Longer than the time in which a world gives back what it does not use. */
    private static final int WINDOW = 300;

    private Measurements() {}

    /** A buffer is freed by the thread that handles references, which has finished one batch once it begins the next. */
    private static void print(String moment, Game game) throws InterruptedException {
        for (int batch = 0; batch < 2; batch++) {
            ReferenceQueue<Object> queue = new ReferenceQueue<>();
            Reference<Object> marker = new PhantomReference<>(new Object(), queue);
            try {
                System.gc();
                queue.remove();
            } finally {
                Reference.reachabilityFence(marker);
            }
        }
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        long direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getTotalCapacity)
                .sum();
        System.out.println(moment + " " + heap / 1024 + " " + direct / 1024 + " " + game.world.entityCount());
    }

    private static void levels(Game game) throws InterruptedException {
        // Classes and per-thread scratch come with the first level, however small.
        game.load(200);
        game.unload();
        game.tick(TICKS_TO_SETTLE);
        // So do those of measuring.
        print("warm", game);
        print("start", game);
        Random random = new Random(SEED);
        for (int level = 0; level < LEVELS; level++) {
            game.load(level == 0 ? 20_000 : random.nextInt(1_000, 5_000));
            if (level == 0) {
                print("loaded", game);
            }
            game.unload();
            game.tick(TICKS_TO_SETTLE);
            print("unloaded", game);
        }
    }

    /** What happens once, such as linking a call, misses some window. Garbage from a tick or a trim is in all. */
    private static void fight(Game game) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        game.load(200);
        game.shooting = true;
        long least = Long.MAX_VALUE;
        for (int window = 0; window < 12 && least > 0; window++) {
            long others = allocatedByOthers(threads);
            long own = threads.getCurrentThreadAllocatedBytes();
            game.tick(WINDOW);
            own = threads.getCurrentThreadAllocatedBytes() - own;
            least = Math.min(least, own + allocatedByOthers(threads) - others);
        }
        System.out.println("steady " + least + " " + game.drawn());
    }

    @SuppressWarnings("deprecation") // Thread.threadId is newer than Java 17.
    private static long allocatedByOthers(ThreadMXBean threads) {
        Thread[] group = new Thread[16];
        return Arrays.stream(group, 0, Thread.enumerate(group))
                .filter(thread -> !thread.equals(Thread.currentThread()))
                .mapToLong(thread -> threads.getThreadAllocatedBytes(thread.getId()))
                .sum();
    }

    public static void main(String[] arguments) throws InterruptedException {
        try (JobScheduler jobs = JobScheduler.create(1);
                Game game = new Game(SEED, jobs)) {
            levels(game);
            fight(game);
        }
    }
}
