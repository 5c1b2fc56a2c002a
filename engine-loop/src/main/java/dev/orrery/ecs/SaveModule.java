package dev.orrery.ecs;

/**
 * For modules: adds a library's components to every {@link SaveFormat}. Declare it as a provider for
 * {@link java.util.ServiceLoader}, and the library's users need no code to save them.
 */
@FunctionalInterface
public interface SaveModule {
    /** Registers the components, under names that begin with the library's own. */
    void register(SaveFormat.Builder format);
}
