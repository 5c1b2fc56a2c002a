package dev.orrery.examples.samples;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.render.BoundsSystem;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.Renderables;
import dev.orrery.spatial.Hits;
import dev.orrery.spatial.SpatialQueries;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Matrix4d;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/**
 * An editor with no loop and no threads. It picks, reparents, duplicates, deletes, saves and loads, undoes by snapshots, and
 * resolves when it repaints.
 */
public final class EditorSample {
    /** Each step holds a copy of the world. */
    static final int UNDO_STEPS = 32;

    private static final SaveFormat FORMAT = SaveFormat.builder().build();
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
    private final Names names = Names.of(world);
    private final Deque<WorldSnapshot> undoSteps = new ArrayDeque<>();
    private WorldSnapshot beforeEdit = new WorldSnapshot();

    EditorSample() {
        transforms.setPosition(camera, 0, 0, 50);
        Cameras.of(world).setOrthographic(camera, 20, 20, 0, 100, DepthRange.NEGATIVE_ONE_TO_ONE);
    }

    /** Puts a cup on a table, duplicates that, deletes the first with a click, saves, undoes all three, and loads. */
    public static void main(String[] arguments) throws IOException {
        EditorSample editor = new EditorSample();
        long table = editor.add("table", 4, 0, 0);
        long cup = editor.add("cup", 4, 1, 0);

        editor.reparent(cup, table);
        long copy = editor.duplicate(table);
        editor.transforms.setPosition(copy, 8, 0, 0);
        System.out.println(editor.outline());

        editor.delete(editor.pick(280, 200));
        System.out.println(editor.outline());

        Path file = Files.createTempFile("scene", ".orrery");
        try {
            editor.save(file);
            editor.undo();
            editor.undo();
            editor.undo();
            System.out.println(editor.outline());

            editor.load(file);
            System.out.print(editor.outline());
        } finally {
            Files.delete(file);
        }
    }

    long add(String name, float x, float y, float z) {
        beginEdit();
        long entity = transforms.create(scene);
        Renderables.of(world).add(entity, 0);
        names.set(entity, name);
        transforms.setPosition(entity, x, y, z);
        endEdit();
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
        beginEdit();
        boolean exact = hierarchy.setParentKeepingWorld(entity, parent);
        endEdit();
        return exact;
    }

    /** Copies an entity with its subtree and their components, as its next sibling. */
    long duplicate(long entity) {
        beginEdit();
        long copy = hierarchy.duplicate(entity);
        endEdit();
        return copy;
    }

    /** Destroys an entity with its subtree. */
    void delete(long entity) {
        beginEdit();
        world.destroy(entity);
        endEdit();
    }

    /** Saves what the outline shows, and so not the camera. */
    void save(Path file) throws IOException {
        FORMAT.save(world, topLevel(), file);
    }

    /** Replaces the scene with a saved one. The old one goes last, so that a bad file costs nothing. */
    void load(Path file) throws IOException {
        beginEdit();
        long[] old = topLevel();
        for (long entity : FORMAT.load(world, file)) {
            if (hierarchy.parent(entity) == Entity.NONE) {
                hierarchy.setParent(entity, scene);
            }
        }
        for (long entity : old) {
            world.destroy(entity);
        }
        endEdit();
    }

    private long[] topLevel() {
        return LongStream.iterate(hierarchy.firstChild(scene), e -> e != Entity.NONE, hierarchy::nextSibling)
                .toArray();
    }

    private void beginEdit() {
        world.snapshot(beforeEdit);
    }

    /** An edit that is refused, such as a cycle, throws before this, and so leaves no step to undo. */
    private void endEdit() {
        undoSteps.push(beforeEdit);
        beforeEdit = undoSteps.size() > UNDO_STEPS ? undoSteps.removeLast() : new WorldSnapshot();
    }

    /** Takes back the latest edit, if there is one. What was deleted comes back with the same ids, and the view stays. */
    void undo() {
        if (!undoSteps.isEmpty()) {
            float[] view = transforms.pose(camera, new float[LocalTransform.FLOATS], 0);
            world.restore(undoSteps.pop());
            transforms.setPose(camera, view, 0);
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
                    .append(names.get(e))
                    .append(String.format(
                            Locale.ROOT, " at %.1f %.1f %.1f\n", matrix.m30(), matrix.m31(), matrix.m32()));
        }
        return text.toString();
    }
}
