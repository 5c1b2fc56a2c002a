package dev.orrery.ecs;

import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A world's one object of each class. Any thread may ask. */
final class Services {
    private final World world;
    private final ConcurrentHashMap<Class<?>, Holder> holders = new ConcurrentHashMap<>();

    Services(World world) {
        this.world = world;
    }

    <T> T get(Class<T> type, Function<? super World, ? extends T> factory) {
        Holder holder = holders.get(type);
        Object service = holder == null ? null : holder.service;
        return type.cast(service != null ? service : create(type, factory));
    }

    /** Each service has a lock of its own, so a factory holds up only those who need its result. */
    private Object create(Class<?> type, Function<? super World, ?> factory) {
        Holder holder = holders.computeIfAbsent(type, unused -> new Holder());
        if (Thread.holdsLock(holder)) {
            throw new IllegalStateException("The factory of " + type.getName() + " asked for that same service, itself"
                    + " or through another. Let one of them ask later, when it needs it.");
        }
        synchronized (holder) {
            Object service = holder.service;
            if (service == null) {
                service = Objects.requireNonNull(
                        world.guard.createService(() -> factory.apply(world)), "The service's factory returned null.");
                holder.service = service;
            }
            return service;
        }
    }

    private static final class Holder {
        volatile @Nullable Object service;
    }
}
