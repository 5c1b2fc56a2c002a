package dev.orrery.examples.samples;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.ObjectColumn;
import dev.orrery.ecs.World;
import dev.orrery.render.BoundsSystem;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.Renderables;
import dev.orrery.spatial.Hits;
import dev.orrery.spatial.SpatialQueries;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/** An editor with no loop and no threads. It picks, reparents, duplicates, deletes and undoes, and resolves when it repaints. */
public final class EditorSample {
    private static final ComponentType<ObjectColumn<String>> NAME = ComponentType.objects("Name");
    private static final int PIXELS = 400;

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    /** Roots have no order, so all that the outline shows hangs on this one. */
    final long scene = transforms.create();

    /** It looks at the scene from the front, through a picture of {@link #PIXELS} squared. */
    final long camera = Cameras.of(world).create();

    private final TransformSystem pass = new TransformSystem();
    private final BoundsSystem bounds = new BoundsSystem();
    private final Hits hits = new Hits();
    private final Deque<Runnable> undoSteps = new ArrayDeque<>();
    /** Deleted subtrees wait here, where no pass or query of the scene meets them. */
    final World trash = new World();
    /** A destroyed id never comes back, so a restored entity has a new one. This leads from the old to the new. */
    private final Map<Long, Long> successors = new HashMap<>();

    EditorSample() {
        transforms.setPosition(camera, 0, 0, 50);
        Cameras.of(world).setOrthographic(camera, 20, 20, 0, 100, DepthRange.NEGATIVE_ONE_TO_ONE);
    }

    /** Puts a cup on a table, duplicates the table, clicks on the first one and deletes it, and undoes all three. */
    public static void main(String[] arguments) {
        EditorSample editor = new EditorSample();
        long table = editor.add("table", 4, 0, 0);
        long cup = editor.add("cup", 4, 1, 0);

        editor.reparent(cup, table);
        long copy = editor.duplicate(table);
        editor.transforms.setPosition(copy, 8, 0, 0);
        System.out.println(editor.outline());

        editor.delete(editor.pick(280, 200));
        System.out.println(editor.outline());

        editor.undo();
        editor.undo();
        editor.undo();
        System.out.print(editor.outline());
    }

    long add(String name, float x, float y, float z) {
        long entity = transforms.create(scene);
        world.add(entity, NAME);
        Renderables.of(world).add(entity, 0);
        world.setObject(entity, NAME, name);
        transforms.setPosition(entity, x, y, z);
        undoSteps.push(() -> world.destroy(current(entity)));
        return entity;
    }

    /** Returns the nearest entity under a pixel, or none. */
    long pick(float x, float y) {
        SpatialQueries drawn = drawn();
        Vector3f origin = new Vector3f();
        Vector3f direction = new Vector3f();
        float length = Cameras.of(world).ray(camera, x, y, PIXELS, PIXELS, origin, direction);
        return drawn.raycast(origin, direction, length, -1, hits) ? hits.entity(0) : Entity.NONE;
    }

    /** Returns the entities in a rectangle that was dragged from one pixel to another. */
    long[] pickAll(float x0, float y0, float x1, float y1) {
        SpatialQueries drawn = drawn();
        Matrix4d frustum = Cameras.of(world).frustum(camera, x0, y0, x1, y1, PIXELS, PIXELS, new Matrix4d());
        return IntStream.range(0, drawn.overlapFrustum(frustum, -1, hits))
                .mapToLong(hits::entity)
                .toArray();
    }

    /** A repaint would run these two stages anyway. They do nothing unless an edit has come since. */
    private SpatialQueries drawn() {
        pass.resolve(world);
        bounds.resolve(world);
        return SpatialQueries.drawn(world);
    }

    /** Gives an entity a new parent and leaves it where it is. Returns false if shear changed its shape. */
    boolean reparent(long entity, long parent) {
        long oldParent = hierarchy.parent(entity);
        int oldIndex = hierarchy.siblingIndex(entity);
        float[] oldPose = transforms.pose(entity, new float[LocalTransform.FLOATS], 0);

        // A cycle throws here and changes nothing, so it leaves no step to undo.
        boolean exact = hierarchy.setParentKeepingWorld(entity, parent);

        // Keeping the world pose on the way back would round again. The saved pose has the very same bits.
        undoSteps.push(() -> {
            hierarchy.setParent(current(entity), current(oldParent), oldIndex);
            transforms.setPose(current(entity), oldPose, 0);
        });
        return exact;
    }

    /** Copies an entity with its subtree and their components, as its next sibling. */
    long duplicate(long entity) {
        long copy = hierarchy.duplicate(entity);
        undoSteps.push(() -> world.destroy(current(copy))); // the subtree goes with it
        return copy;
    }

    /** Destroys an entity with its subtree. Undoing that restores the references within it, but none that leave or enter. */
    void delete(long entity) {
        long parent = hierarchy.parent(entity);
        int index = hierarchy.siblingIndex(entity);
        Map<Long, Long> originals = new HashMap<>();
        long kept = Hierarchy.of(trash).instantiate(world, entity, (original, copy) -> originals.put(copy, original));
        world.destroy(entity);

        undoSteps.push(() -> {
            long restored =
                    hierarchy.instantiate(trash, kept, (inTrash, copy) -> successors.put(originals.get(inTrash), copy));
            hierarchy.setParent(restored, current(parent), index);
            trash.destroy(kept);
        });
    }

    /** Returns the id that an entity has now, after any number of deletes were undone. */
    long current(long entity) {
        long id = entity;
        while (successors.containsKey(id)) {
            id = successors.get(id);
        }
        return id;
    }

    /** Takes back the latest edit, if there is one. */
    void undo() {
        if (!undoSteps.isEmpty()) {
            undoSteps.pop().run();
        }
    }

    /** Returns the tree as text, with world positions. The pass computes only what the edits have moved. */
    String outline() {
        pass.resolve(world);
        StringBuilder text = new StringBuilder();
        Matrix4x3f matrix = new Matrix4x3f();
        for (long e = hierarchy.firstChild(scene); e != Entity.NONE; e = hierarchy.nextInSubtree(scene, e)) {
            transforms.worldMatrix(e, matrix);
            text.append("  ".repeat(hierarchy.depth(e) - 1))
                    .append(world.getObject(e, NAME))
                    .append(String.format(
                            Locale.ROOT, " at %.1f %.1f %.1f\n", matrix.m30(), matrix.m31(), matrix.m32()));
        }
        return text.toString();
    }
}
