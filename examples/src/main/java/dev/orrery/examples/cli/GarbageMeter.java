package dev.orrery.examples.cli;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the bytes allocated by all the threads that were alive when it was made. Reading it allocates nothing. */
final class GarbageMeter {
    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private final long[] ids = threads.getAllThreadIds();
    private final long[] counts = new long[ids.length];

    /** Returns the bytes allocated since the last call. */
    long take() {
        long bytes = 0;
        for (int i = 0; i < ids.length; i++) {
            // A thread that has ended reads as -1.
            long count = Math.max(counts[i], threads.getThreadAllocatedBytes(ids[i]));
            bytes += count - counts[i];
            counts[i] = count;
        }
        return bytes;
    }
}
