package dev.orrery.jobs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Looks up the VarHandles of a class's own fields. */
final class FieldHandles {
    private FieldHandles() {}

    static VarHandle find(MethodHandles.Lookup lookup, String name, Class<?> type) {
        try {
            return lookup.findVarHandle(lookup.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
