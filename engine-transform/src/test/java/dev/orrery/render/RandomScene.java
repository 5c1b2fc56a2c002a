package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.Transforms;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector4d;

/** A seeded scene of sheared and mirrored boxes under two cameras, random edits to it, and a brute-force check. */
final class RandomScene {
    private static final ComponentType<?> TAG = ComponentType.tag("Tag");

    final Studio studio = new Studio();
    final long[] cameras = {studio.camera, studio.cameras.create()};

    int mustSee;
    int mustNotSee;

    private final Transforms transforms = studio.transforms;
    private final Renderables renderables = studio.renderables;
    private final List<Long> entities = new ArrayList<>();
    private final Lens[] lenses = new Lens[cameras.length];
    private final Random random;
    private final float origin;
    private final int meshes;

    RandomScene(long seed, int size, float origin, int meshes) {
        random = new Random(seed);
        this.origin = origin;
        this.meshes = meshes;
        for (int i = 0; i < cameras.length; i++) {
            aim(i);
        }
        for (int i = 0; i < size; i++) {
            spawn();
        }
    }

    private void aim(int camera) {
        lenses[camera] = Lens.random(random);
        lenses[camera].applyTo(studio.cameras, cameras[camera]);
        studio.cameras.setLayers(cameras[camera], random.nextInt(4) == 0 ? 2 : -1);
        place(cameras[camera], origin, 20);
    }

    /** Gives the first camera most of the scene, so that its list is made by many jobs. */
    void aimAtEverything() {
        lenses[0] = new Lens(false, 200, 1, -100, 100, DepthRange.ZERO_TO_ONE);
        lenses[0].applyTo(studio.cameras, cameras[0]);
        studio.cameras.setLayers(cameras[0], -1);
    }

    private float around(float reach) {
        return random.nextFloat(-reach, reach);
    }

    private void place(long entity, float center, float reach) {
        transforms.setPosition(entity, center + around(reach), center + around(reach), center + around(reach));
        transforms.setRotation(entity, around(1), around(1), around(1), around(1));
    }

    private void move(long entity) {
        boolean root = studio.hierarchy.parent(entity) == Entity.NONE;
        place(entity, root ? origin : 0, root ? 100 : 5);
        transforms.setScale(entity, around(2), around(2), around(2));
    }

    private void dress(long entity) {
        renderables.add(entity, random.nextInt(meshes));
        renderables.setLayers(entity, random.nextInt(8));
        float x = around(3);
        float y = around(3);
        float z = around(3);
        renderables.setBounds(entity, x, y, z, x + random.nextFloat(4), y + random.nextFloat(4), z + random.nextInt(3));
    }

    private void spawn() {
        long entity = transforms.create();
        if (!entities.isEmpty() && random.nextInt(3) == 0) {
            studio.hierarchy.setParent(entity, any());
        }
        move(entity);
        dress(entity);
        entities.add(entity);
    }

    private long any() {
        return entities.get(random.nextInt(entities.size()));
    }

    void edit() {
        long entity = any();
        switch (random.nextInt(16)) {
            case 0, 1 -> spawn();
            case 2 -> {
                studio.world.destroy(entity);
                entities.removeIf(other -> !studio.world.isAlive(other));
                spawn();
            }
            case 3 -> reparent(entity, random.nextBoolean() ? any() : Entity.NONE);
            case 4, 5 -> renderables.setHidden(studio.hierarchy.root(entity), random.nextInt(3) == 0);
            case 6 -> renderables.setHidden(entity, random.nextInt(3) == 0);
            case 7 -> dress(entity);
            case 8 -> toggle(entity, Renderable.TYPE);
            case 9 -> toggle(entity, TAG);
            case 10 -> toggle(entity, Interpolated.TYPE);
            case 11 -> {
                if (random.nextInt(4) == 0) {
                    aim(random.nextInt(cameras.length));
                }
            }
            case 12 -> Disabling.of(studio.world).setEnabled(entity, random.nextInt(3) != 0);
            case 13 -> {
                if (studio.hierarchy.firstChild(entity) == Entity.NONE) {
                    entities.add(studio.hierarchy.duplicate(entity));
                }
            }
            default -> move(entity);
        }
    }

    void turn(int camera) {
        place(cameras[camera], origin, 20);
    }

    /** Sends half of the entities far off at once, or replaces them. */
    void upheave(boolean replacing) {
        int size = entities.size();
        for (long entity : List.copyOf(entities.subList(0, size / 2))) {
            if (!replacing) {
                move(entity);
            } else if (studio.world.isAlive(entity)) {
                studio.world.destroy(entity);
            }
        }
        entities.removeIf(entity -> !studio.world.isAlive(entity));
        while (entities.size() < size) {
            spawn();
        }
    }

    /** Takes a snapshot, and returns what restores it. */
    Runnable remember() {
        WorldSnapshot snapshot = new WorldSnapshot();
        studio.world.snapshot(snapshot);
        List<Long> living = List.copyOf(entities);
        Lens[] aimed = lenses.clone();
        return () -> {
            studio.world.restore(snapshot);
            entities.clear();
            entities.addAll(living);
            System.arraycopy(aimed, 0, lenses, 0, aimed.length);
        };
    }

    /** Adds unturned roots with one box, in chunks of their own, and returns them. */
    long[] addFlock(int size) {
        ComponentType<?> bird = ComponentType.tag("Bird");
        long[] flock = new long[size];
        for (int i = 0; i < size; i++) {
            flock[i] = studio.world.create(Renderable.TYPE, bird);
            entities.add(flock[i]);
        }
        return flock;
    }

    /** Moves all of a flock, or one in ten, and perhaps changes one of them in some other way. */
    void fly(long[] flock) {
        for (int i = 0, step = random.nextBoolean() ? 1 : 10; i < flock.length; i += step) {
            if (studio.world.isAlive(flock[i])) {
                transforms.setPosition(flock[i], around(60), around(60), around(60));
            }
        }
        long odd = flock[random.nextInt(3)];
        long other = flock[3 + random.nextInt(flock.length - 3)];
        switch (random.nextInt(12)) {
            case 0 -> renderables.setBounds(odd, -40, -40, -40, 30, 30, 30);
            case 1 -> renderables.setLayers(odd, random.nextInt(3));
            case 2 -> transforms.setScale(odd, -1, 2, 3);
            case 3 -> place(odd, 0, 20);
            case 4 -> {
                if (entities.remove(other)) {
                    studio.world.destroy(other);
                }
            }
            case 5, 6 -> {
                for (int i = 0; i < 3; i++) {
                    renderables.setBounds(flock[i], -0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f);
                    transforms.setScale(flock[i], 1, 1, 1);
                    transforms.setRotation(flock[i], 0, 0, 0, 1);
                }
            }
            default -> {}
        }
    }

    void moveBodies() {
        for (long entity : entities) {
            if (studio.world.has(entity, Interpolated.TYPE) && random.nextBoolean()) {
                move(entity);
            }
        }
    }

    private void toggle(long entity, ComponentType<?> type) {
        if (!studio.world.add(entity, type)) {
            studio.world.remove(entity, type);
        }
    }

    private void reparent(long entity, long parent) {
        if (parent == Entity.NONE || studio.hierarchy.root(parent) != studio.hierarchy.root(entity)) {
            studio.hierarchy.setParent(entity, parent);
            move(entity);
        }
    }

    /** Shifts each root so that its innermost corner lies on a face of the first frustum, to within rounding. */
    void pushRootsAgainstTheFrustum() {
        Matrix4d pose = matrix(cameras[0]);
        Vector4d[] planes = lenses[0].planes(pose.invert(new Matrix4d()));
        for (long entity : entities) {
            if (studio.hierarchy.parent(entity) == Entity.NONE) {
                int face = random.nextInt(planes.length);
                // Only a point's box is no larger than the thing itself, so there rounding alone decides.
                if (random.nextBoolean()) {
                    float at = around(50);
                    renderables.setBounds(entity, at, at, at, at, at, at);
                }
                Vector3d corner = Arrays.stream(corners(entity))
                        .max((a, b) -> Double.compare(height(planes[face], a), height(planes[face], b)))
                        .orElseThrow();
                Vector3d to = pose.transformPosition(lenses[0].pointOnFace(face, random))
                        .sub(corner)
                        .add(transforms.position(entity, new Vector3f()));
                transforms.setPosition(entity, (float) to.x, (float) to.y, (float) to.z);
            }
        }
    }

    private Matrix4d matrix(long entity) {
        return Lens.exact(transforms.renderMatrix(entity, new Matrix4x3f()));
    }

    private Vector3d[] corners(long entity) {
        Vector3f min = new Vector3f();
        Vector3f max = new Vector3f();
        renderables.boundsMin(entity, min);
        renderables.boundsMax(entity, max);
        Matrix4d matrix = matrix(entity);
        Vector3d[] corners = new Vector3d[8];
        Arrays.setAll(
                corners,
                i -> matrix.transformPosition(new Vector3d(
                        (i & 1) == 0 ? min.x : max.x, (i & 2) == 0 ? min.y : max.y, (i & 4) == 0 ? min.z : max.z)));
        return corners;
    }

    private static double height(Vector4d plane, Vector3d point) {
        return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
    }

    void check() {
        for (int i = 0; i < cameras.length; i++) {
            checkCulling(cameras[i], lenses[i], checkContents(cameras[i], lenses[i]));
        }
    }

    private void checkCulling(long camera, Lens lens, Set<Long> drawn) {
        Vector4d[] planes = lens.planes(matrix(camera).invert());
        Visibility visibility = studio.cameras.visibility(camera);
        List<String> faults = new ArrayList<>();
        for (long entity : entities) {
            boolean touches = isEligible(entity, camera);
            boolean farOutside = !touches;
            if (touches) {
                Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
                Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
                Vector3d[] corners = corners(entity);
                for (Vector3d corner : corners) {
                    min.min(corner);
                    max.max(corner);
                }
                double tolerance = 1e-5 * (min.length() + max.length() + 1000);
                for (int i = 0; i < planes.length; i++) {
                    Vector4d plane = planes[i];
                    double highest = Double.NEGATIVE_INFINITY;
                    for (Vector3d corner : corners) {
                        highest = Math.max(highest, height(plane, corner));
                    }
                    touches &= highest >= 0;
                    Vector3d innermost = new Vector3d(
                            plane.x > 0 ? max.x : min.x, plane.y > 0 ? max.y : min.y, plane.z > 0 ? max.z : min.z);
                    farOutside |= height(plane, innermost) < -tolerance - lens.uncertainty(i);
                }
            }
            mustSee += touches ? 1 : 0;
            mustNotSee += farOutside ? 1 : 0;
            boolean kept = drawn.contains(entity);
            if ((kept ? farOutside : touches) || visibility.contains(entity) != kept) {
                faults.add(Entity.toString(entity) + (kept ? " was kept" : " was culled"));
            }
        }
        assertThat(faults).as("under %s", lens).isEmpty();
        assertThat(visibility.count()).isEqualTo(drawn.size());
    }

    private boolean isEligible(long entity, long camera) {
        for (long at = entity; at != Entity.NONE; at = studio.hierarchy.parent(at)) {
            if (studio.world.has(at, Renderable.HIDDEN)) {
                return false;
            }
        }
        return studio.world.has(entity, Renderable.TYPE)
                && !studio.world.has(entity, Disabled.TYPE)
                && (renderables.layers(entity) & studio.cameras.layers(camera)) != 0;
    }

    private Set<Long> checkContents(long camera, Lens lens) {
        DrawList list = studio.cameras.drawList(camera);
        FloatBuffer buffer = list.matrices();
        Vector3d eye = matrix(camera).getTranslation(new Vector3d());
        Vector3d forward =
                matrix(camera).transformDirection(new Vector3d(0, 0, -1)).normalize();
        Set<Long> drawn = new HashSet<>();
        List<String> faults = new ArrayList<>();
        float[] floats = new float[DrawList.INSTANCE_FLOATS];
        int previousGroup = -1;
        for (int batch = 0; batch < list.batchCount(); batch++) {
            int group = 2 * list.batchMesh(batch) + (list.isBatchMirrored(batch) ? 1 : 0);
            if (group <= previousGroup || list.batchStart(batch) != drawn.size() || list.batchSize(batch) < 1) {
                faults.add("batch " + batch);
            }
            previousGroup = group;
            for (int i = list.batchStart(batch); i < list.batchStart(batch) + list.batchSize(batch); i++) {
                long entity = list.entity(i);
                Matrix4x3f matrix = transforms.renderMatrix(entity, new Matrix4x3f());
                buffer.get(floats);
                Vector3d[] corners = corners(entity);
                Vector3d center = corners[0].add(corners[7]).div(2);
                double distance = lens.perspective() ? center.distance(eye) : forward.dot(center) - forward.dot(eye);
                if (!drawn.add(entity)
                        || group
                                != 2 * renderables.mesh(entity)
                                        + (Lens.exact(matrix).determinant() < 0 ? 1 : 0)
                        || !Arrays.equals(floats, matrix.get(new float[floats.length]))
                        || !(Math.abs(list.distance(i) - distance) < 1e-6 * (center.length() + 1000))) {
                    faults.add("instance " + i);
                }
            }
        }
        assertThat(faults).isEmpty();
        assertThat(drawn.size()).isEqualTo(list.instanceCount());
        return drawn;
    }
}
