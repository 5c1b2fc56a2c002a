package dev.orrery.soak;

import dev.orrery.jobs.JobScheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Runs a soak's threads, and turns a hang into an exception that carries the scheduler's dump. */
final class Watchdog {
    private final Duration patience;

    /** A run counts as hung when it makes no progress for that long. */
    Watchdog(Duration patience) {
        this.patience = patience;
    }

    /** Runs each body on a thread of its own, and returns when all have. */
    void run(JobScheduler scheduler, LongSupplier progress, List<Runnable> bodies) throws InterruptedException {
        BlockingQueue<Optional<Throwable>> ends = new LinkedBlockingQueue<>();
        for (int i = 0; i < bodies.size(); i++) {
            Runnable body = bodies.get(i);
            Thread thread = new Thread(
                    () -> {
                        body.run();
                        ends.add(Optional.empty());
                    },
                    "soak-outside-" + (i + 1));
            thread.setUncaughtExceptionHandler((self, thrown) -> ends.add(Optional.of(thrown)));
            thread.setDaemon(true);
            thread.start();
        }
        for (int running = bodies.size(); running > 0; ) {
            long before = progress.getAsLong();
            Optional<Throwable> end = ends.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
            if (end == null) {
                if (progress.getAsLong() == before) {
                    throw new IllegalStateException(
                            "No progress for " + patience.toMillis() + " ms.\n" + scheduler.dump());
                }
            } else if (end.isPresent()) {
                throw new IllegalStateException(end.get() + "\n" + scheduler.dump(), end.get());
            } else {
                running--;
            }
        }
    }
}
