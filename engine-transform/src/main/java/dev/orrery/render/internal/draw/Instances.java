package dev.orrery.render.internal.draw;

import dev.orrery.ecs.Entity;
import dev.orrery.render.internal.index.Block;
import dev.orrery.render.internal.index.Demand;
import dev.orrery.render.internal.index.EntityPositions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;

/** The contents of a draw list. One thread at a time changes them, but for a {@link Filling}; otherwise any may read. */
public final class Instances {
    /** The floats of a box's centre. */
    static final int CENTER = 3;

    /** A frame's readers get this many views of the buffer with no garbage. */
    private static final int MOST_VIEWS = 64;

    public int count;
    public long[] entities = new long[0];
    /** The bits of the centres' floats. */
    int[] centers = new int[0];

    public int batchCount;
    /** For each batch, its {@link #group}. */
    public int[] groups = new int[0];
    /** For each batch its first instance, and after them the count. */
    public int[] starts = new int[1];

    // Two views of the same memory. They are only ever written by index, so threads can share them.
    IntBuffer bits = IntBuffer.allocate(0);
    private FloatBuffer buffer = allocate(0).asFloatBuffer();

    private final ArrayList<FloatBuffer> views = new ArrayList<>();
    private int viewsInUse;

    private final EntityPositions positions = new EntityPositions();
    private final Demand demand = new Demand(256);
    private final Demand batchDemand = new Demand(256);

    private final Arrangement arrangement;

    /** Creates an empty list. Between fillings, the arrangement must be as it was in the last. */
    public Instances(Arrangement arrangement) {
        this.arrangement = arrangement;
    }

    /** Returns a number that, taken as unsigned, falls as a distance grows. */
    static int nearness(float distance) {
        // Adding zero turns -0 into 0.
        int bits = Float.floatToRawIntBits(distance + 0f);
        return bits < 0 ? bits : bits ^ Integer.MAX_VALUE;
    }

    /** Returns the number by which instances are batched: twice the mesh key, plus one for mirroring. */
    static int group(int mesh, byte mirrored) {
        return mesh << 1 | mirrored;
    }

    /** Returns a read-only view of all matrices, which no other caller gets before {@link #recycleViews}. */
    public synchronized FloatBuffer view() {
        if (viewsInUse == views.size() && viewsInUse < MOST_VIEWS) {
            views.add(buffer.asReadOnlyBuffer());
        }
        FloatBuffer view = viewsInUse < MOST_VIEWS ? views.get(viewsInUse++) : buffer.asReadOnlyBuffer();
        return view.limit(count * Block.MATRIX).position(0);
    }

    /** Begins a frame, while nothing reads. */
    public void recycleViews() {
        viewsInUse = 0;
    }

    private float center(int instance, int axis) {
        return Float.intBitsToFloat(centers[instance * CENTER + axis]);
    }

    /** Returns whether an entity is listed under another mesh key than the one that this comes to where it is. */
    public boolean hasOtherMesh(long entity, int mesh) {
        int instance = positions.find(entity, entities, count);
        return instance >= 0 && groupOf(instance) >> 1 != meshOf(instance, mesh);
    }

    /** Rewrites the instance of a row's entity. Returns false unless it is listed in the right place; fill the list then. */
    public boolean patch(Block block, int row, float[] matrices, int mesh) {
        int instance = positions.find(block.entities[row], entities, count);
        if (instance < 0) {
            return false;
        }
        buffer.put(instance * Block.MATRIX, matrices, row * Block.MATRIX, Block.MATRIX);
        centers[instance * CENTER] = Float.floatToRawIntBits(block.x[row]);
        centers[instance * CENTER + 1] = Float.floatToRawIntBits(block.y[row]);
        centers[instance * CENTER + 2] = Float.floatToRawIntBits(block.z[row]);
        return groupOf(instance) == group(meshOf(instance, mesh), block.mirrored[row])
                && (!arrangement.isBackToFront() || (isInOrder(instance - 1) && isInOrder(instance)));
    }

    private int meshOf(int instance, int mesh) {
        return arrangement.meshAt(mesh, center(instance, 0), center(instance, 1), center(instance, 2));
    }

    /** Returns whether an instance belongs before the next one, back to front, or one of the two does not exist. */
    private boolean isInOrder(int instance) {
        if (instance < 0 || instance + 1 == count) {
            return true;
        }
        float own = distance(instance);
        float next = distance(instance + 1);
        if (own != next) {
            return own > next;
        }
        int byGroup = Integer.compare(groupOf(instance), groupOf(instance + 1));
        return byGroup != 0 ? byGroup < 0 : Entity.index(entities[instance]) < Entity.index(entities[instance + 1]);
    }

    /** Returns how far an instance is from the camera. */
    public float distance(int instance) {
        return arrangement.distance(center(instance, 0), center(instance, 1), center(instance, 2));
    }

    private int groupOf(int instance) {
        int found = Arrays.binarySearch(starts, 0, batchCount, instance);
        return groups[found >= 0 ? found : -found - 2];
    }

    /** Empties the list, so that a run that fails leaves nothing half written, and makes room. */
    void reserve(int instances, int batches) {
        count = batchCount = 0;
        positions.invalidate();
        resize(demand.fit(entities.length, instances), batchDemand.fit(groups.length, batches));
    }

    /** Gives back memory that has not been needed since the last call. */
    public void trim() {
        resize(demand.trim(entities.length, count), batchDemand.trim(groups.length, batchCount));
    }

    private void resize(int instances, int batches) {
        if (instances != entities.length) {
            ByteBuffer memory = allocate(instances);
            buffer = memory.asFloatBuffer().put(0, buffer, 0, count * Block.MATRIX);
            bits = memory.asIntBuffer();
            views.clear();
            viewsInUse = 0;
            positions.release();
            centers = Arrays.copyOf(centers, instances * CENTER);
            entities = Arrays.copyOf(entities, instances);
        }
        if (batches != groups.length) {
            starts = Arrays.copyOf(starts, batches + 1);
            groups = Arrays.copyOf(groups, batches);
        }
    }

    private static ByteBuffer allocate(int instances) {
        return ByteBuffer.allocateDirect(instances * Block.MATRIX * Float.BYTES).order(ByteOrder.nativeOrder());
    }
}
