package dev.orrery.ecs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Arrays with a byte of 0 or 1 for each item. Many threads may set them with no atomics, since bytes share no write. */
final class Marks {
    private static final VarHandle EIGHT = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** Multiplying eight bytes of 0 or 1 by this gathers them in the top byte. */
    private static final long GATHER = 0x0102040810204080L;

    private Marks() {}

    /** Returns the length of an array for that many items. */
    static int lengthFor(int items) {
        return (items + 7) & ~7;
    }

    /** Clears the 64 marks of one word, as far as the items go, and returns them as bits. */
    static long take(byte[] marks, int word, int items) {
        int first = word << 6;
        int count = Math.min(64, items - first);
        long bits = 0;
        for (int i = 0; i < count; i += 8) {
            bits |= (((long) EIGHT.get(marks, first + i) * GATHER) >>> 56) << i;
            EIGHT.set(marks, first + i, 0L);
        }
        return bits;
    }
}
