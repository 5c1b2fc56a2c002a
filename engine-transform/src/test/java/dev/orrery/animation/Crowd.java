package dev.orrery.animation;

import com.sun.management.ThreadMXBean;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.render.DepthRange;
import java.lang.management.ManagementFactory;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Enough characters for parallel jobs, which use every feature. Some have a second animator that fights for the arm. */
final class Crowd implements AutoCloseable {
    private static final int WINDOW = 24;
    private static final ClipSet CLIPS = ClipSet.of(
                    new RandomClip("walk", 0.2).clip.withEvent(0.05, "step"),
                    new RandomClip("run", 0.1).clip,
                    new RandomClip("wave", 0.3).clip)
            .withBlend("move", new float[] {0, 1}, "walk", "run")
            .withLayer("upper", "spine")
            .withAdditiveLayer("breath")
            .withRootMotion("hips", true);

    private final Puppet p = new Puppet(CLIPS);
    private final Stagehand s = new Stagehand(p);
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final AnimationEvents events = p.animators.newEventQueue();
    private final long[] characters;
    private final JobScheduler jobs;
    private final EngineLoop loop;
    private int ticks;
    private long eventHash;

    Crowd(int size, int workers) {
        characters = new long[size];
        ClipSet rival = ClipSet.of(Puppet.slide("reach", "arm", 1, 1).build());
        for (int i = 0; i < size; i++) {
            long character = p.hierarchy.duplicate(p.root);
            characters[i] = character;
            p.animators.setSpeed(character, i % 7 - 2.5);
            p.animators.setParameter(character, i % 5 / 4.0);
            p.animators.layer("upper").play(character, "wave");
            p.animators.layer("breath").crossFade(character, "run", 1);
            if (i % 3 == 0) {
                p.animators.add(p.names.find(character, "spine"), rival);
                p.animators.play(p.names.find(character, "spine"), "reach");
            }
        }
        s.cameras.setOrthographic(s.camera, 1e6f, 1e6f, -1e6f, 1e6f, DepthRange.ZERO_TO_ONE);
        jobs = JobScheduler.builder()
                .workers(workers)
                .threadFactory(body -> {
                    Thread thread = new Thread(body);
                    threads.add(thread);
                    return thread;
                })
                .build();
        loop = s.builder.scheduler(jobs).build();
    }

    void tick() {
        for (int i = ticks++ % 3; i < characters.length; i += 3) {
            p.animators.crossFade(characters[i], ticks % 2 == 0 ? "move" : "walk", 0.08);
        }
        loop.tick(16_000_000);
        while (events.next()) {
            eventHash = 31 * eventHash + events.entity();
        }
    }

    /** Returns all poses, the palette, and a hash of the events in their order. */
    List<Object> bits() {
        List<Object> bits = new ArrayList<>(List.of(eventHash));
        for (long character : characters) {
            bits.addAll(p.bits(character));
        }
        for (FloatBuffer palette = s.skins.palette(); palette.hasRemaining(); ) {
            bits.add(palette.get());
        }
        return bits;
    }

    private long allocatedInWindow() {
        ThreadMXBean bean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long others = allocatedByWorkers(bean);
        long own = bean.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < WINDOW; i++) {
            tick();
        }
        own = bean.getCurrentThreadAllocatedBytes() - own;
        return own + allocatedByWorkers(bean) - others;
    }

    @SuppressWarnings("deprecation") // Thread.threadId is newer than Java 17.
    private long allocatedByWorkers(ThreadMXBean bean) {
        return threads.stream()
                .mapToLong(thread -> bean.getThreadAllocatedBytes(thread.getId()))
                .sum();
    }

    @Override
    public void close() {
        loop.close();
        jobs.close();
    }

    /** Prints the least garbage of a window of ticks: what happens once misses some window, and a tick's garbage none. */
    public static void main(String[] arguments) {
        try (Crowd crowd = new Crowd(1100, 2)) {
            long least = Long.MAX_VALUE;
            for (int window = 0; window < 30 && least > 0; window++) {
                least = Math.min(least, crowd.allocatedInWindow());
            }
            System.out.println(least + " bytes for " + crowd.s.chain.palette().writtenCount() + " matrices a tick");
        }
    }
}
