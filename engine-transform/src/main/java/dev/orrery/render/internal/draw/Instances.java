package dev.orrery.render.internal.draw;

import dev.orrery.ecs.Entity;
import dev.orrery.render.internal.index.Block;
import dev.orrery.render.internal.index.Demand;
import dev.orrery.render.internal.index.EntityPositions;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The contents of a draw list. One thread at a time changes them, but for a {@link Filling}; otherwise any may read. */
public final class Instances {
    /** The floats of a box's centre. */
    static final int CENTER = 3;

    public int count;
    public long[] entities = new long[0];
    /** The bits of the centres' floats. */
    int[] centers = new int[0];

    public int batchCount;
    /** For each batch, its {@link #group}. */
    public int[] groups = new int[0];
    /** For each batch its first instance, and after them the count. */
    public int[] starts = new int[1];

    public final InstanceBuffer matrices = new InstanceBuffer(Block.MATRIX);
    public final ChangeLog changes = new ChangeLog();

    // The further buffers, and what each is carried under.
    private final ArrayList<InstanceBuffer> buffers = new ArrayList<>();
    private final ArrayList<Object> keys = new ArrayList<>();

    private long fillCount;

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

    /** Returns how often the list has been filled anew, which alone changes the order of its entities. */
    public long fillCount() {
        return fillCount;
    }

    /** Returns the buffer that is carried under a key, or null unless there is one in the list's order. */
    public @Nullable InstanceBuffer carried(Object key) {
        int at = keys.indexOf(key);
        return at >= 0 && buffers.get(at).filling == fillCount ? buffers.get(at) : null;
    }

    /** Makes room under a key for that many words of each instance, all of which are about to be written. */
    public void beginCarrying(Object key, int width) {
        if (!keys.contains(key)) {
            buffers.add(new InstanceBuffer(width));
            keys.add(key);
        }
        changes.noteAll();
        bufferOf(key).filling = -1;
        bufferOf(key).resize(entities.length, 0);
    }

    /** Returns the buffer of a key that has been {@linkplain #beginCarrying begun}. */
    public InstanceBuffer bufferOf(Object key) {
        return buffers.get(keys.indexOf(key));
    }

    /** Begins a frame, while nothing reads. */
    public void recycleViews() {
        matrices.recycleViews();
        for (int i = 0; i < buffers.size(); i++) {
            buffers.get(i).recycleViews();
        }
    }

    /** Returns an entity's instance, or -1. */
    public int find(long entity) {
        return positions.find(entity, entities, count);
    }

    private float center(int instance, int axis) {
        return Float.intBitsToFloat(centers[instance * CENTER + axis]);
    }

    /** Returns whether an entity is listed under another mesh key than the one that this comes to where it is. */
    public boolean hasOtherMesh(long entity, int mesh) {
        int instance = find(entity);
        return instance >= 0 && groupOf(instance) >> 1 != meshOf(instance, mesh);
    }

    /** Rewrites the instance of a row's entity. Returns false unless it is listed in the right place; fill the list then. */
    public boolean patch(Block block, int row, float[] source, int mesh) {
        int instance = find(block.entities[row]);
        if (instance < 0) {
            return false;
        }
        changes.note(instance, count);
        matrices.floats.put(instance * Block.MATRIX, source, row * Block.MATRIX, Block.MATRIX);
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
        fillCount++;
        changes.noteAll();
        positions.invalidate();
        resize(demand.fit(entities.length, instances), batchDemand.fit(groups.length, batches));
    }

    /** Gives back memory that has not been needed since the last call. */
    public void trim() {
        resize(demand.trim(entities.length, count), batchDemand.trim(groups.length, batchCount));
        changes.trim(entities.length);
        for (int i = 0; i < buffers.size(); i++) {
            InstanceBuffer buffer = buffers.get(i);
            buffer.resize(Math.min(buffer.capacity(), entities.length), buffer.filling == fillCount ? count : 0);
        }
    }

    private void resize(int instances, int batches) {
        if (instances != entities.length) {
            matrices.resize(instances, count);
            positions.release();
            centers = Arrays.copyOf(centers, instances * CENTER);
            entities = Arrays.copyOf(entities, instances);
        }
        if (batches != groups.length) {
            starts = Arrays.copyOf(starts, batches + 1);
            groups = Arrays.copyOf(groups, batches);
        }
    }
}
