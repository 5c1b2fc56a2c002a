package dev.orrery.transform.internal.graph;

/** The one rule for giving back the arrays that are indexed by entity or by chunk. */
public final class SideArrays {
    private SideArrays() {}

    /** Returns whether an array is so much longer than it needs to be that no steady load would grow it back. */
    public static boolean isOversized(int length, int needed) {
        return length > 2L * needed + 256;
    }
}
