package dev.orrery.ecs.internal;

import dev.orrery.jobs.JobGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Decides who may touch a world. It is open to all, except while a phase runs. */
public final class AccessGuard {
    /** The world that a thread is ticking: the innermost, if it ticks one from a system of another. */
    private static final ThreadLocal<@Nullable AccessGuard> TICKED = new ThreadLocal<>();

    /** The system whose {@code update} began last in this phase. Other threads use it only as a way to their own. */
    @Nullable
    SystemPermit updating;

    final ToIntFunction<Object> numbers;

    private final Predicate<Object> owned;
    private final AtomicBoolean ticking = new AtomicBoolean();
    /** The threads that are in a service's factory, which must not wait for a system's jobs: those may need it. */
    private final List<Thread> inFactory = new ArrayList<>();

    // These are plain, so that the compiler can merge checks. Jobs read them after being scheduled, and a thread that
    // is in the list above has written `anyInFactory` itself.
    private boolean closed;
    private boolean anyInFactory;
    private @Nullable Throwable stoppedBy;
    private long tickStamp;
    private @Nullable AccessGuard outer;

    /**
     * Creates a guard.
     *
     * @param numbers gives the world's number for a component type, and a negative one for any other resource
     * @param owned tests for the resources that only their own module can declare writing
     */
    public AccessGuard(ToIntFunction<Object> numbers, Predicate<Object> owned) {
        this.numbers = numbers;
        this.owned = owned;
    }

    /** Claims the world for one tick. */
    public void beginTick() {
        if (!ticking.compareAndSet(false, true)) {
            throw new IllegalStateException("The world is already in a tick. Tick it from one thread, between ticks.");
        }
        tickStamp++;
        outer = TICKED.get();
        TICKED.set(this);
    }

    /** Ends the claim. */
    public void endTick() {
        TICKED.set(outer);
        outer = null;
        ticking.set(false);
    }

    /** Returns a number that differs from tick to tick, or zero outside one. */
    public long tickStamp() {
        return ticking.get() ? tickStamp : 0;
    }

    /** Begins a phase. */
    public void close() {
        closed = true;
    }

    /** Ends a phase. */
    public void open() {
        closed = stoppedBy != null;
        updating = null;
    }

    /** Refuses all further use of the world, since a change to it was cut short. */
    public void stop(Throwable cause) {
        stoppedBy = stoppedBy != null ? stoppedBy : cause;
        closed = true;
    }

    /** Returns whether the world has not been stopped. */
    public boolean isWhole() {
        return stoppedBy == null;
    }

    /** Throws if the world has been stopped. */
    public void checkWhole() {
        if (stoppedBy != null) {
            throw new IllegalStateException(
                    "The world cannot be used, since " + stoppedBy + " cut a change to it short. Make a new world.",
                    stoppedBy);
        }
    }

    /** Returns whether a phase runs. */
    public boolean isClosed() {
        return closed;
    }

    /** Returns whether a phase runs, and the caller is no {@code update}, whose thread runs other systems' jobs when it waits. */
    public boolean isCallerInJob() {
        SystemPermit running = updating;
        return running != null && !running.group().isOpenedByCaller();
    }

    /** Throws unless the caller may read the resource. */
    public void checkRead(Object resource) {
        if (closed) {
            SystemPermit permit = permit("read", resource);
            if (!permit.mayRead(resource)) {
                throw new IllegalStateException(
                        "System '" + permit + "' read " + resource
                                + " but does not declare it. Pass that component type or resource to read() in its SystemAccess.");
            }
        }
    }

    /** As {@link #checkRead(Object)}, but cheap enough for every entity, given the world's number for the type. */
    public void checkRead(Object type, int number) {
        if (closed && !isKnownToHave(number, SystemPermit.READ)) {
            checkRead(type);
        }
    }

    /** Returns whether the caller may read the resource. */
    public boolean mayRead(Object resource) {
        return !closed || permit("read", resource).mayRead(resource);
    }

    /** Returns whether a caller that may read the resource may write it too. */
    public boolean mayWrite(Object resource) {
        return !closed || permit("read", resource).mayWrite(resource);
    }

    /** Throws unless the caller may write the resource. */
    public void checkWrite(Object resource) {
        if (closed) {
            SystemPermit permit = permit("wrote", resource);
            if (!permit.mayWrite(resource)) {
                throw new IllegalStateException("System '" + permit + "' wrote " + resource + " but "
                        + (permit.mayRead(resource) ? "declares only read access" : "does not declare it")
                        + (owned.test(resource)
                                ? ". Only its module writes it: to run a system of that module yourself, pass that"
                                        + " system's access() to include() in your SystemAccess."
                                : ". Pass that component type or resource to write() in its SystemAccess."));
            }
        }
    }

    /** As {@link #checkWrite(Object)}, but cheap enough for every setter, given the world's number for the type. */
    public void checkWrite(Object type, int number) {
        if (closed && !isKnownToHave(number, SystemPermit.WRITE)) {
            checkWrite(type);
        }
    }

    /**
     * Returns true only if the caller is a system's {@code update}, and may write the type without waiting. Once inlined it
     * makes no call, so the compiler can lift it, and the loads around it, out of a loop of writes.
     */
    public boolean mayUpdateWrite(int number) {
        return updateHas(number, SystemPermit.WRITE);
    }

    private boolean updateHas(int number, byte right) {
        SystemPermit running = updating;
        return running != null && running.group().isSettledForCaller() && grants(running, number, right);
    }

    private boolean isKnownToHave(int number, byte right) {
        if (updateHas(number, right)) {
            return true;
        }
        SystemPermit running = updating;
        Object owner = running == null ? null : running.group().peekCallersOwner();
        return (owner != null || anyInFactory ? owner : JobGroup.awaitOwner()) instanceof SystemPermit permit
                && permit.guard == this
                && grants(permit, number, right);
    }

    private boolean grants(SystemPermit permit, int number, byte right) {
        return !anyInFactory && stoppedBy == null && permit.has(number, right);
    }

    /** Throws unless the caller may change the world's structure. */
    public void checkStructural(String call) {
        if (closed) {
            SystemPermit permit = permit("called", call);
            if (!permit.mayChangeStructure()) {
                throw new IllegalStateException("System '" + permit + "' called " + call
                        + " while the world's structure is frozen. Record it in context.commands(), or call it from"
                        + " update() of a system whose access is SystemAccess.EXCLUSIVE.");
            }
        }
    }

    /** Runs a service's factory, during which the caller may touch neither this world nor one whose system it runs. */
    public <T> T createService(Supplier<T> factory) {
        AccessGuard ticked = TICKED.get();
        SystemPermit running = ticked == null ? null : ticked.updating;
        AccessGuard other = running != null && running.group().isOpenedByCaller() ? running.guard : this;
        setInFactory(true);
        other.setInFactory(true);
        try {
            return factory.get();
        } finally {
            other.setInFactory(false);
            setInFactory(false);
        }
    }

    private synchronized void setInFactory(boolean enters) {
        if (enters) {
            inFactory.add(Thread.currentThread());
        } else {
            inFactory.remove(Thread.currentThread());
        }
        anyInFactory = !inFactory.isEmpty();
    }

    private synchronized boolean isCallerInFactory() {
        return inFactory.contains(Thread.currentThread());
    }

    /** Moves a reader's cursor, in such a way that it goes back if the caller's system fails. */
    public void advance(Cursor cursor, long version) {
        if (closed) {
            permit("ran", "a query").remember(cursor);
        }
        cursor.version = version;
    }

    private SystemPermit permit(String verb, Object what) {
        checkWhole();
        if (anyInFactory && isCallerInFactory()) {
            throw new IllegalStateException("A service's factory " + verb + " " + what
                    + " during a phase. Ask for the service before the tick, or in the system's attach().");
        }
        SystemPermit running = updating;
        if (running != null && running.group().isSettledForCaller()) {
            return running;
        }
        if (JobGroup.awaitOwner() instanceof SystemPermit permit && permit.guard == this) {
            return permit;
        }
        throw new IllegalStateException("Thread '" + Thread.currentThread().getName() + "' " + verb + " " + what
                + " during a phase, but works for no system of this world. Schedule the work through context.jobs(),"
                + " or submit a command buffer.");
    }
}
