package dev.orrery.examples.samples;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.Disabled;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Plays the game with the squad firing as fast as its bullets end, and prints the garbage of all its threads. */
final class SteadyGame {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private SteadyGame() {}

    public static void main(String[] arguments) {
        try (GameLoopSample game = new GameLoopSample(5)) {
            int[] ended = {0};
            game.world.onAdd(Disabled.TYPE, bullet -> ended[0]++);
            game.forwardKey.set(true);
            // Pools fill and the JVM links calls a finite number of times, whereas garbage would be in every window.
            long bytes = Long.MAX_VALUE;
            for (int windows = 0; windows < 20 && (bytes > 0 || ended[0] == 0); windows++) {
                ended[0] = 0;
                bytes = window(game);
            }
            System.out.println(bytes + " bytes, bullets ended: " + (ended[0] > 0));
        }
    }

    /** Returns the bytes that the ticking thread and the workers allocate in 100 ticks, ten of them with a click. */
    private static long window(GameLoopSample game) {
        long[] workers = Arrays.stream(THREADS.dumpAllThreads(false, false, 0))
                .filter(thread -> thread.getThreadName().contains("worker"))
                .mapToLong(ThreadInfo::getThreadId)
                .toArray();
        if (workers.length != game.loop.scheduler().workerCount()) {
            throw new IllegalStateException("Found " + workers.length + " workers.");
        }
        long bytes = -LongStream.of(THREADS.getThreadAllocatedBytes(workers)).sum();
        bytes -= THREADS.getCurrentThreadAllocatedBytes();
        for (int tick = 0; tick < 100; tick++) {
            game.clicked.set(tick % 10 == 0);
            game.loop.tick(10_000_000);
        }
        bytes += THREADS.getCurrentThreadAllocatedBytes();
        return bytes + LongStream.of(THREADS.getThreadAllocatedBytes(workers)).sum();
    }
}
