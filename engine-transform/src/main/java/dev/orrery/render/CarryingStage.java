package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Stage;
import dev.orrery.render.internal.draw.InstanceBuffer;
import dev.orrery.render.internal.draw.Instances;
import dev.orrery.render.internal.index.Pool;
import java.util.ArrayList;
import java.util.List;

/**
 * A stage that has every draw list carry one more buffer, in the order of its instances. The buffer of a list that has been
 * filled anew is written whole. In any other, only the entities that a subclass names are.
 */
abstract class CarryingStage extends Stage {
    /** So many instances go to the buffer at a time, through an array. */
    private static final int SLICE = 256;

    final World world;
    final List<CameraView> views;
    /** The entities whose words may differ from those in the lists. */
    final EntityLog touched = new EntityLog();

    private final Object key;
    private final int width;
    private final JobOptions filling;
    private final int[] single;
    private final Pool<int[]> scratch;
    private final ArrayList<Instances> stale = new ArrayList<>();
    private final Parts<Instances> slices = new Parts<>();
    private final Parts.Task<Instances> fillTask = this::fill;
    private final Range fill = (from, to) -> slices.run(from, to, fillTask);
    private long written;

    /** Creates the stage of the buffers that lists have under a key, with that many words for each instance. */
    CarryingStage(World world, String name, Object key, int width) {
        super(RenderState.jobsNamed(name));
        this.world = world;
        this.key = key;
        this.width = width;
        views = RenderState.of(world).views;
        filling = RenderState.jobsNamed(name + " fill").withBatchSize(4);
        single = new int[width];
        scratch = new Pool<>(SLICE * width, int[]::new);
        world.onTrim(this::trim);
    }

    static List<EngineSystem> instanceSystemsAmong(List<EngineSystem> slot) {
        return slot.stream().filter(InstanceSystem.class::isInstance).toList();
    }

    static void log(Chunk chunk, Rows rows, EntityLog log) {
        if (log.makeRoom(rows.count())) {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                log.add(chunk.entity(row));
            }
        }
    }

    /** Checks the access, and returns false, in constant time, if {@link #findChanges} has nothing to do. */
    abstract boolean mayHaveChanges();

    /** The first step: adds to {@link #touched}. */
    abstract void findChanges();

    /** Comes before a run's first {@link #write} of more than one instance. The default does nothing. */
    void beforeFilling() {}

    /** Stores the words of some instances at the start of an array. Threads call it at once. */
    abstract void write(Instances list, int from, int to, int[] dest);

    @Override
    protected final boolean begin() {
        world.checkWrite(DrawList.RESOURCE);
        boolean due = mayHaveChanges() || !touched.isEmpty();
        for (int i = 0; i < views.size(); i++) {
            due |= views.get(i).list.instances.carried(key) == null;
        }
        return due;
    }

    @Override
    protected final boolean step(int index) {
        if (index == 0) {
            findChanges();
            return true;
        }
        forgetLists();
        written = 0;
        for (int i = 0; i < views.size(); i++) {
            Instances list = views.get(i).list.instances;
            InstanceBuffer buffer = list.carried(key);
            if (buffer != null && !touched.hasOverflowed()) {
                patch(list, buffer);
            } else {
                list.beginCarrying(key, width);
                stale.add(list);
                slices.add(list, (list.count + SLICE - 1) / SLICE);
                written += list.count;
            }
        }
        if (!stale.isEmpty()) {
            beforeFilling();
        }
        scratch.reserve(SLICE * width);
        share(filling, slices.total(), written, fill);
        return false;
    }

    private void patch(Instances list, InstanceBuffer buffer) {
        for (int i = 0; i < touched.size(); i++) {
            int instance = list.find(touched.get(i));
            if (instance >= 0) {
                write(list, instance, instance + 1, single);
                if (!buffer.holds(instance, single)) {
                    list.changes.note(instance, list.count);
                    buffer.put(instance, instance + 1, single);
                    written++;
                }
            }
        }
    }

    private void fill(Instances list, int fromSlice, int toSlice) {
        InstanceBuffer buffer = list.bufferOf(key);
        int[] words = scratch.take();
        for (int from = fromSlice * SLICE; from < toSlice * SLICE; from += SLICE) {
            int to = Math.min(list.count, from + SLICE);
            write(list, from, to, words);
            buffer.put(from, to, words);
        }
        scratch.give(words);
    }

    @Override
    protected int end() {
        for (int i = 0; i < stale.size(); i++) {
            stale.get(i).bufferOf(key).filling = stale.get(i).fillCount();
        }
        forgetLists();
        // What moves in every frame is named twice among the previous matrices.
        touched.reset(2 * longestList());
        return (int) Math.min(written, Integer.MAX_VALUE);
    }

    final int longestList() {
        int most = 0;
        for (int i = 0; i < views.size(); i++) {
            most = Math.max(most, views.get(i).list.instances.count);
        }
        return most;
    }

    private void forgetLists() {
        stale.clear();
        slices.clear();
    }

    void trim() {
        forgetLists();
        touched.trim();
    }
}
