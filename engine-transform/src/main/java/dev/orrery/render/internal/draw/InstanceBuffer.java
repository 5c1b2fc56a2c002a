package dev.orrery.render.internal.draw;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.function.Supplier;

/** Direct memory with a fixed number of 32-bit words for each instance. Threads may write different instances at once. */
public final class InstanceBuffer {
    /** A frame's readers get this many views of the buffer with no garbage. */
    private static final int MOST_VIEWS = 64;

    /** The {@linkplain Instances#fillCount filling} of the list whose order the instances are in, or -1. */
    public long filling = -1;

    final int width;

    // Two views of the same memory. They are only ever used by index, so threads can share them.
    IntBuffer bits = allocate(0).asIntBuffer();
    FloatBuffer floats = allocate(0).asFloatBuffer();

    private final Views<FloatBuffer> floatViews = new Views<>(() -> floats.asReadOnlyBuffer());
    private final Views<IntBuffer> intViews = new Views<>(() -> bits.asReadOnlyBuffer());

    InstanceBuffer(int width) {
        this.width = width;
    }

    /** Returns a read-only view of the first instances, which no other caller gets in this frame. */
    public FloatBuffer floatView(int instances) {
        return floatViews.next().limit(instances * width).position(0);
    }

    /** As {@link #floatView}. */
    public IntBuffer intView(int instances) {
        return intViews.next().limit(instances * width).position(0);
    }

    /** Copies some instances to the start of an array. */
    public void get(int from, int to, int[] dest) {
        bits.get(from * width, dest, 0, (to - from) * width);
    }

    /** Overwrites some instances from the start of an array. */
    public void put(int from, int to, int[] source) {
        bits.put(from * width, source, 0, (to - from) * width);
    }

    /** Returns whether an instance has the words at the start of an array. */
    public boolean holds(int instance, int[] words) {
        int differing = 0;
        for (int i = 0; i < width; i++) {
            differing |= bits.get(instance * width + i) ^ words[i];
        }
        return differing == 0;
    }

    void recycleViews() {
        floatViews.inUse = intViews.inUse = 0;
    }

    int capacity() {
        return bits.capacity() / width;
    }

    /** Makes room for that many instances, keeping the first few. */
    void resize(int capacity, int kept) {
        if (capacity != capacity()) {
            ByteBuffer memory = allocate(Math.multiplyExact(capacity, width * Integer.BYTES));
            bits = memory.asIntBuffer().put(0, bits, 0, kept * width);
            floats = memory.asFloatBuffer();
            floatViews.made.clear();
            intViews.made.clear();
            recycleViews();
        }
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    private static final class Views<B extends Buffer> {
        final ArrayList<B> made = new ArrayList<>();
        int inUse;

        private final Supplier<B> factory;

        Views(Supplier<B> factory) {
            this.factory = factory;
        }

        synchronized B next() {
            if (inUse == made.size() && inUse < MOST_VIEWS) {
                made.add(factory.get());
            }
            return inUse < MOST_VIEWS ? made.get(inUse++) : factory.get();
        }
    }
}
