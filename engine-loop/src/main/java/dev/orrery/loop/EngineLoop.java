package dev.orrery.loop;

import dev.orrery.ecs.Resource;
import dev.orrery.ecs.SubmissionFailedException;
import dev.orrery.ecs.World;
import dev.orrery.ecs.internal.AccessGuard;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.JobScope;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs systems over a world, phase by phase, one tick at a time.
 *
 * <p>Within a phase, explicit edges order systems first. Then writers go before readers, unless that closes a cycle.
 * Conflicts that remain go by registration, and {@link Schedule#ambiguities()} lists them.
 *
 * <p>Any thread may tick or close a loop. While one does, another's call to do either is refused whole. Any thread may
 * call the other methods, unless they say otherwise.
 *
 * <p>The same inputs give the same bits for any number of workers, provided that jobs ignore where their batches begin
 * and end.
 */
public final class EngineLoop implements AutoCloseable {
    private static final int IDLE = 0;
    private static final int TICKING = 1;
    private static final int CLOSED = 2;

    private final AtomicInteger state = new AtomicInteger(IDLE);
    private final World world;
    private final AccessGuard guard;
    private final JobScheduler scheduler;
    private final boolean ownsScheduler;
    private final LoopTime time;
    private final List<SystemRunner> runners = new ArrayList<>();
    private final IdentityHashMap<EngineSystem, SystemRunner> bySystem = new IdentityHashMap<>();
    private final Schedule schedule;
    private final Ticker ticker;

    private EngineLoop(Builder builder, JobScheduler scheduler) {
        this.scheduler = scheduler;
        ownsScheduler = builder.scheduler == null;
        world = builder.world != null ? builder.world : new World();
        guard = world.service(AccessGuard.class, unused -> {
            throw new AssertionError("Every world has a guard.");
        });
        JobScope scope = scheduler.newScope();
        time = new LoopTime(builder.stepNumerator, builder.stepDenominator, builder.maxSteps);
        List<EngineSystem> systems = new ArrayList<>(builder.systems);
        for (int i = 0; i < systems.size(); i++) {
            runners.add(new SystemRunner(systems.get(i), world, guard, scope, time));
            bySystem.putIfAbsent(systems.get(i), runners.get(i));
            systems.addAll(systems.get(i).missingFrom(Collections.unmodifiableList(systems)));
            for (Resource read : runners.get(i).access.reads) {
                if (read.keeper() instanceof ResourceKeeper keeper) {
                    systems.addAll(keeper.missingFor(systems.get(i), Collections.unmodifiableList(systems)));
                }
            }
        }
        schedule = new Schedule(
                runners,
                builder.edges.stream()
                        .map(edge -> edge.stream().map(this::runnerOf).toList())
                        .toList());
        ticker = new Ticker(this, guard, scope, runners, ownsScheduler, builder.mainLaneBudget);
        runners.forEach(SystemRunner::attach);
    }

    /** Starts building a loop. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Runs one tick: the ready main-lane jobs if this is the main thread, within {@linkplain Builder#mainLaneBudget
     * their budget}, the submitted commands, and then the phases. When it returns or throws, no job of a system is
     * still running. What a callback of {@link World#onStructureChanged} throws comes out as it is, and ends the tick
     * as a failed system does. So does an {@link Error} from {@link World#playbackSubmitted()}.
     *
     * @param elapsedNanos the real time since the previous tick
     * @throws SystemFailedException if a system failed; the rest of the tick is skipped, and the next tick works
     * @throws SubmissionFailedException after the whole tick has run, if a submitted command threw; if something else
     *     ended the tick, it is a suppressed exception of that failure instead
     * @throws IllegalArgumentException if the time is negative
     * @throws IllegalStateException if the loop is closed, the world is already in a tick, or the caller is a job of
     *     the loop's own scheduler
     */
    public void tick(long elapsedNanos) {
        if (elapsedNanos < 0) {
            throw new IllegalArgumentException("Elapsed time must not be negative, but is " + elapsedNanos + " ns.");
        }
        claim();
        try {
            ticker.tick(elapsedNanos);
        } finally {
            state.setRelease(IDLE);
        }
    }

    private void claim() {
        int before = state.compareAndExchange(IDLE, TICKING);
        if (before != IDLE) {
            throw new IllegalStateException(
                    before == CLOSED
                            ? "The loop is closed."
                            : "The loop is already in a tick. Tick it from one thread, between ticks.");
        }
    }

    /**
     * Runs the last fixed steps again, with their step numbers, after {@link World#restore} has gone back to before them.
     * Nothing else runs: no other phase, main-lane job or submitted command. The clock ends as it was, also if a step
     * fails. Systems can ask {@link LoopTime#isReplaying()}. Call it between ticks.
     *
     * @throws SystemFailedException if a system failed; the remaining steps are skipped
     * @throws IllegalArgumentException unless the number is from 0 to {@link LoopTime#stepCount()}
     * @throws IllegalStateException where {@link #tick} would throw it
     */
    public void replay(int steps) {
        claim();
        try {
            ticker.replay(steps);
        } finally {
            state.setRelease(IDLE);
        }
    }

    /**
     * Ticks in real time, parked between ticks, until {@code keepRunning} returns false or the thread is interrupted.
     * The rate does not drift, and each tick is told the time that really passed. An interrupt stays set. Whatever
     * {@link #tick} throws ends the run and comes out; call this again to go on.
     *
     * @param keepRunning asked on the calling thread, before each tick
     * @throws IllegalArgumentException unless the rate is from 0.001 to 1e9
     */
    public void run(double ticksPerSecond, BooleanSupplier keepRunning) {
        new Pacer(System::nanoTime, LockSupport::parkNanos).run(ticksPerSecond, keepRunning, this::tick);
    }

    /**
     * Sets how fast game time passes, from the next tick on. Fixed steps keep their length and come more or less often.
     * Any thread may call it.
     *
     * @throws IllegalArgumentException if the scale is negative or not finite
     */
    public void setTimeScale(double scale) {
        if (!(scale >= 0) || Double.isInfinite(scale)) {
            throw new IllegalArgumentException("The time scale must be finite and not negative, but is " + scale + ".");
        }
        ticker.timeScale = scale;
    }

    /** Returns the time scale, which a pause leaves as it is. */
    public double timeScale() {
        return ticker.timeScale;
    }

    /**
     * Stops or resumes game time, from the next tick on. All phases but the fixed step go on. Any thread may call it.
     */
    public void setPaused(boolean paused) {
        ticker.paused = paused;
    }

    /** Returns whether game time is stopped. */
    public boolean isPaused() {
        return ticker.paused;
    }

    /** Turns the measuring of {@link #systemNanos} on or off, from the next tick on. Any thread may call it. */
    public void setTimed(boolean timed) {
        ticker.timed = timed;
    }

    /**
     * Returns the time that a system took in the last tick: in {@code update}, waits included, plus in its jobs on all
     * threads. It is zero unless the loop is {@linkplain #setTimed timed}. Call it between ticks, on the ticking
     * thread.
     *
     * @throws IllegalArgumentException if the system is not in this loop
     */
    public long systemNanos(EngineSystem system) {
        return runnerOf(system).nanos;
    }

    /** Returns the world. */
    public World world() {
        return world;
    }

    /** Returns the scheduler, whether the loop made it or borrowed it. */
    public JobScheduler scheduler() {
        return scheduler;
    }

    /** Returns the clock. */
    public LoopTime time() {
        return time;
    }

    /** Returns the order of the systems. */
    public Schedule schedule() {
        return schedule;
    }

    /**
     * Closes the scheduler, unless it was borrowed. The world stays usable. Closing again does nothing.
     *
     * @throws IllegalStateException during a tick
     */
    @Override
    public void close() {
        if (state.get() == CLOSED) {
            return;
        }
        int before = guard.tickStamp() != 0 ? TICKING : state.compareAndExchange(IDLE, CLOSED);
        if (before == TICKING) {
            throw new IllegalStateException("close() was called during a tick. Close the loop after tick() returns.");
        }
        if (before == IDLE && ownsScheduler) {
            try {
                scheduler.close();
            } catch (IllegalStateException insideAJob) {
                state.set(IDLE);
                throw insideAJob;
            }
        }
    }

    private SystemRunner runnerOf(EngineSystem system) {
        SystemRunner runner = bySystem.get(system);
        if (runner != null) {
            return runner;
        }
        throw new IllegalArgumentException(
                "System '" + system.name() + "' is not in this loop. Add it to the builder.");
    }

    /** The systems and settings of a loop. For one thread at a time. */
    public static final class Builder {
        private static final long NANOS_PER_SECOND = 1_000_000_000;
        // With these bounds, the clock's arithmetic cannot overflow.
        private static final int MOST_STEPS = 1_000_000;
        private static final Duration LONGEST_STEP = Duration.ofHours(1);

        private final List<EngineSystem> systems = new ArrayList<>();
        private final Set<EngineSystem> added = Collections.newSetFromMap(new IdentityHashMap<>());
        private final List<List<EngineSystem>> edges = new ArrayList<>();
        private JobScheduler.@Nullable Builder ownScheduler;
        private @Nullable JobScheduler scheduler;
        private @Nullable World world;
        private long stepNumerator = NANOS_PER_SECOND;
        private long stepDenominator = 60;
        private int maxSteps = 10;
        private Duration mainLaneBudget = ChronoUnit.FOREVER.getDuration();

        private Builder() {}

        /** Sets the world. The default is a new one. */
        public Builder world(World world) {
            this.world = Objects.requireNonNull(world, "world");
            return this;
        }

        /**
         * Gives the loop a scheduler of its own with that many workers, whose main thread is the one that ticks. The
         * default is that of {@link JobScheduler#create()}. With zero, the ticking thread runs all frame jobs.
         *
         * @throws IllegalArgumentException unless the number is from 0 to 4,096
         */
        public Builder workers(int workers) {
            ownScheduler = JobScheduler.builder().workers(workers);
            return this;
        }

        /**
         * Lends the loop a scheduler, in place of {@link #workers}. The loop never closes it, or binds its main thread.
         */
        public Builder scheduler(JobScheduler scheduler) {
            this.scheduler = Objects.requireNonNull(scheduler, "scheduler");
            return this;
        }

        /**
         * Sets the number of fixed steps in a second of game time. The default is 60.
         *
         * @throws IllegalArgumentException unless it is from 1 to 1,000,000
         */
        public Builder fixedRate(int stepsPerSecond) {
            stepDenominator = checkSteps("The fixed rate", stepsPerSecond);
            stepNumerator = NANOS_PER_SECOND;
            return this;
        }

        /**
         * Sets the length of a fixed step, for a rate that is not a whole number.
         *
         * @throws IllegalArgumentException unless it is from a microsecond to an hour
         */
        public Builder fixedStep(Duration step) {
            if (step.compareTo(Duration.ofNanos(1000)) < 0 || step.compareTo(LONGEST_STEP) > 0) {
                throw new IllegalArgumentException("A fixed step must be from 1 us to 1 h, but is " + step + ".");
            }
            stepNumerator = step.toNanos();
            stepDenominator = 1;
            return this;
        }

        /**
         * Sets the catch-up cap: the most fixed steps in one tick. The time of further steps is dropped, and reported
         * in {@link LoopTime#droppedNanos()}. The default is 10.
         *
         * @throws IllegalArgumentException unless it is from 1 to 1,000,000
         */
        public Builder maxStepsPerTick(int steps) {
            maxSteps = checkSteps("The most steps in a tick", steps);
            return this;
        }

        /**
         * Sets how long each tick may spend on main-lane jobs, such as uploads, before its phases. It runs at least one
         * if any is ready, and leaves the rest to later ticks. By default it runs all that are ready as it begins.
         *
         * @throws IllegalArgumentException if the budget is negative
         */
        public Builder mainLaneBudget(Duration budget) {
            if (Objects.requireNonNull(budget, "budget").isNegative()) {
                throw new IllegalArgumentException(
                        "The main lane's budget must not be negative, but is " + budget + ".");
            }
            mainLaneBudget = budget;
            return this;
        }

        /**
         * Registers a system.
         *
         * @throws IllegalArgumentException if it is already registered
         */
        public Builder add(EngineSystem system) {
            Objects.requireNonNull(system, "system");
            if (!added.add(system)) {
                throw new IllegalArgumentException("System '" + system.name() + "' was added twice.");
            }
            systems.add(system);
            return this;
        }

        /**
         * Makes one system run before another, whose jobs then wait for its jobs, whatever they declare. Both must be
         * added by the time of {@link #build()}.
         */
        public Builder order(EngineSystem before, EngineSystem after) {
            edges.add(List.of(before, after));
            return this;
        }

        /**
         * Builds the loop, and attaches its systems.
         *
         * @throws IllegalArgumentException if the explicit order has a cycle, runs against the phases or names a system
         *     that was not added, or if both workers and a scheduler were given
         */
        public EngineLoop build() {
            if (scheduler != null) {
                if (ownScheduler != null) {
                    throw new IllegalArgumentException("Both workers() and scheduler() were set. Choose one.");
                }
                return new EngineLoop(this, scheduler);
            }
            JobScheduler own = ownScheduler != null ? ownScheduler.build() : JobScheduler.create();
            try {
                return new EngineLoop(this, own);
            } catch (RuntimeException | Error refusal) {
                own.close();
                throw refusal;
            }
        }

        private static int checkSteps(String what, int steps) {
            if (steps < 1 || steps > MOST_STEPS) {
                throw new IllegalArgumentException(
                        what + " must be from 1 to " + MOST_STEPS + ", but is " + steps + ".");
            }
            return steps;
        }
    }
}
