package dev.orrery.ecs.internal;

import dev.orrery.jobs.JobGroup;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides who may touch a world. It is open to all, except while a phase runs. */
public final class AccessGuard {
    private final Predicate<Object> owned;
    private final AtomicBoolean ticking = new AtomicBoolean();
    private volatile boolean closed;

    /** Plain, since a thread only ever looks for itself here. */
    private @Nullable Thread serviceCreator;

    private long tickStamp;

    /** Creates a guard, given a test for the resources that only their own module can declare writing. */
    public AccessGuard(Predicate<Object> owned) {
        this.owned = owned;
    }

    /** Claims the world for one tick. */
    public void beginTick() {
        if (!ticking.compareAndSet(false, true)) {
            throw new IllegalStateException("The world is already in a tick. Tick it from one thread, between ticks.");
        }
        tickStamp++;
    }

    /** Ends the claim. */
    public void endTick() {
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
        closed = false;
    }

    /** Returns whether a phase runs. */
    public boolean isClosed() {
        return closed;
    }

    /** Throws unless the caller may read the resource, and returns whether it may write it too. */
    public boolean checkRead(Object resource) {
        if (!closed) {
            return true;
        }
        SystemPermit permit = permit("read", resource);
        if (!permit.mayRead(resource)) {
            throw new IllegalStateException("System '" + permit + "' read " + resource
                    + " but does not declare it. Pass that component type or resource to read() in its SystemAccess.");
        }
        return permit.mayWrite(resource);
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
        if (closed && !permit("wrote", type).isKnownToWrite(number)) {
            checkWrite(type);
            permit("wrote", type).noteWriting(number);
        }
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

    /** Runs a service's factory. The caller holds the lock of the world's services. */
    public <T> T createService(Supplier<T> factory) {
        Thread outer = serviceCreator;
        serviceCreator = Thread.currentThread();
        try {
            return factory.get();
        } finally {
            serviceCreator = outer;
        }
    }

    /** Moves a reader's cursor, in such a way that it goes back if the caller's system fails. */
    public void advance(Cursor cursor, long version) {
        if (closed) {
            permit("ran", "a query").remember(cursor);
        }
        cursor.version = version;
    }

    private SystemPermit permit(String verb, Object what) {
        // It would wait for the system's jobs while it holds a lock that they may need.
        if (serviceCreator != null && Thread.currentThread().equals(serviceCreator)) {
            throw new IllegalStateException("A service's factory " + verb + " " + what
                    + " during a phase. Ask for the service before the tick, or in the system's attach().");
        }
        if (JobGroup.awaitOwner() instanceof SystemPermit permit && permit.guard == this) {
            return permit;
        }
        throw new IllegalStateException("Thread '" + Thread.currentThread().getName() + "' " + verb + " " + what
                + " during a phase, but works for no system of this world. Schedule the work through context.jobs(),"
                + " or submit a command buffer.");
    }
}
