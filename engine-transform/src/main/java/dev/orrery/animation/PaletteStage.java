package dev.orrery.animation;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.render.Cameras;
import dev.orrery.render.Renderable;
import dev.orrery.render.Visibility;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.Raw;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The stage of {@link PaletteSystem}: gives the skins in view their offsets, and then fills those that are out of date. */
final class PaletteStage extends Stage {
    private static final JobOptions SKINS = JobOptions.named("palette skins").withCategory(AnimationStage.CATEGORY);
    private static final int MOST_JOINTS = Integer.MAX_VALUE / (Raw.MATRIX * Float.BYTES);
    /** Matrices go to the buffer through an array of this many. */
    private static final int BLOCK = 128;

    /** Users get another view, so that its position and limit are theirs. */
    FloatBuffer published;

    int jointCount;
    long version;

    private final World world;
    private final DrawnSkins skins;
    private final Query cameras;
    /** Built for the first skin. With the render matrices, these are all that culling depends on. */
    private @Nullable Readers readers;

    private final ArrayList<Visibility> views = new ArrayList<>();
    private final ChunkVisitor viewLister = this::listViews;
    private final ScratchPool<float[]> blocks = new ScratchPool<>(() -> new float[BLOCK * Raw.MATRIX]);
    private final AtomicInteger written = new AtomicInteger();
    private final Slices job = new Slices(this::fill);
    private FloatBuffer storage = allocate(0);
    /** The skins that have matrices of their own in the buffer. */
    private int[] owners = {};

    /** The most joints since the last trim. */
    private int recentJoints;

    private long run;
    /** An edit between the culling and this stage shows in the next culling, so a change is followed by one more run. */
    private boolean changedBefore;

    private record Readers(Query cameras, Query renderables) {}

    private PaletteStage(World world) {
        super(JobOptions.named("palette").withCategory(AnimationStage.CATEGORY));
        this.world = world;
        skins = new DrawnSkins(world);
        cameras = world.query().all(Cameras.TYPE).build();
        published = storage.asReadOnlyBuffer();
        world.onTrim(this::trim);
    }

    private void trim() {
        if (storage.capacity() / Raw.MATRIX > 4L * recentJoints) {
            setCapacity(recentJoints);
        }
        if (owners.length > 4L * skins.size()) {
            owners = new int[0];
        }
        recentJoints = jointCount;
    }

    static PaletteStage of(World world) {
        return world.service(PaletteStage.class, PaletteStage::new);
    }

    private static FloatBuffer allocate(int joints) {
        return ByteBuffer.allocateDirect(joints * Raw.MATRIX * Float.BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
    }

    @Override
    protected boolean begin() {
        world.checkWrite(Skins.PALETTE);
        if (skins.isUnused()) {
            return false;
        }
        views.clear();
        cameras.forEach(viewLister);
        if (readers == null) {
            readers = new Readers(
                    world.query().changed(Cameras.TYPE).build(),
                    world.query().changed(Renderable.TYPE).build());
        }
        boolean changed = skins.update();
        changed |= consume(readers.cameras);
        changed |= consume(readers.renderables);
        boolean due = changed || changedBefore;
        changedBefore = changed;
        return due;
    }

    private static boolean consume(Query reader) {
        boolean changed = reader.mayHaveChanges();
        if (changed) {
            reader.forEach(DrawnSkins.IGNORE);
        }
        return changed;
    }

    private void listViews(Chunk chunk, Rows rows) {
        for (int row = rows.first(); row >= 0; row = rows.next(row)) {
            views.add(Cameras.of(world).visibility(chunk.entity(row)));
        }
    }

    @Override
    protected boolean step(int index) {
        run++;
        written.set(0);
        int count = place();
        if (jointCount > storage.capacity() / Raw.MATRIX) {
            setCapacity(Math.min(MOST_JOINTS, jointCount + jointCount / 2));
        }
        share(SKINS, job.cut(count, jointCount), jointCount, job);
        return false;
    }

    private void setCapacity(int joints) {
        FloatBuffer old = storage;
        storage = allocate(joints);
        storage.put(0, old, 0, Math.min(old.capacity(), storage.capacity()));
        published = storage.asReadOnlyBuffer();
    }

    /** Lays the skins in view side by side, and returns the number of owners. */
    private int place() {
        if (owners.length < skins.size()) {
            owners = Arrays.copyOf(owners, skins.size() + skins.size() / 2);
        }
        int count = 0;
        int joints = 0;
        Skinned last = null;
        Chunk chunk = null;
        IntColumn offsets = null;
        for (int i = 0; i < skins.size(); i++) {
            if (offsets == null || chunk != skins.chunk(i)) {
                chunk = skins.chunk(i);
                offsets = chunk.write(SkinColumn.OFFSET);
            }
            int row = skins.row(i);
            Skinned state = skins.state(i);
            boolean seen = isSeen(offsets.entity(row));
            if (seen && (last == null || !state.hasPaletteOf(last) || hasLostJoint(state))) {
                if (state.joints.length > MOST_JOINTS - joints) {
                    throw new IllegalStateException("The skins in view have more than " + MOST_JOINTS + " joints.");
                }
                if (state.paletteRun != run - 1 || state.paletteOffset != joints) {
                    state.paletteRevision = state.rows.revision - 1;
                }
                state.paletteOffset = joints;
                joints += state.joints.length;
                owners[count++] = i;
                last = state;
            }
            int offset = seen && last != null ? last.paletteOffset : -1;
            if (offsets.get(row, 0) != offset) {
                offsets.set(row, 0, offset);
            }
        }
        version += joints == jointCount ? 0 : 1;
        jointCount = joints;
        recentJoints = Math.max(recentJoints, joints);
        return count;
    }

    /** A lost joint follows its own mesh, so such a skin shares no matrices. */
    private boolean hasLostJoint(Skinned state) {
        state.rows.refresh(world, state.joints, RenderTransform.TYPE);
        return state.rows.anyLost;
    }

    private boolean isSeen(long entity) {
        for (int i = 0; i < views.size(); i++) {
            if (views.get(i).contains(entity)) {
                return true;
            }
        }
        return false;
    }

    private void fill(int from, int to) {
        float[] block = blocks.take();
        Chunk chunk = null;
        float[] meshMatrices = null;
        int count = 0;
        for (int owner = from; owner < to; owner++) {
            int i = owners[owner];
            Skinned state = skins.state(i);
            if (skins.refresh(i) || state.paletteRevision != state.rows.revision) {
                if (meshMatrices == null || chunk != skins.chunk(i)) {
                    chunk = skins.chunk(i);
                    meshMatrices = Raw.floats(chunk.read(RenderTransform.TYPE));
                }
                for (int first = 0; first < state.joints.length; first += BLOCK) {
                    int end = Math.min(state.joints.length, first + BLOCK);
                    state.palette(first, end, meshMatrices, skins.row(i) * Raw.MATRIX, block);
                    storage.put((state.paletteOffset + first) * Raw.MATRIX, block, 0, (end - first) * Raw.MATRIX);
                }
                state.paletteRevision = state.rows.revision;
                count += state.joints.length;
            }
            state.paletteRun = run;
        }
        written.addAndGet(count);
        blocks.giveBack(block);
    }

    @Override
    protected int end() {
        version += written.get() == 0 ? 0 : 1;
        return written.get();
    }
}
