package dev.orrery.spatial;

import dev.orrery.ecs.Entity;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.Renderable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Trees of boxes in any pose, unturned boxes on whole numbers, a heap at one point, and random edits of them all. */
final class RandomArena extends Arena {
    static final int SIDE = 60;
    static final Vector3f HEAP = new Vector3f(7, 0, -3);

    private final Random random;
    private final List<Long> trees = new ArrayList<>();
    private final List<Long> lattice = new ArrayList<>();
    private final Set<Long> switchedOff = new HashSet<>();

    RandomArena(long seed) {
        random = new Random(seed);
        for (int i = 0; i < 2_000; i++) {
            lattice.add(box(HEAP.x, HEAP.y, HEAP.z));
        }
        for (int i = 0; i < 500; i++) {
            spawn();
            long entity = box(whole(), random.nextInt(3), whole());
            transforms.setScale(entity, random.nextInt(5) - 2, random.nextInt(3), 2);
            lattice.add(entity);
        }
    }

    private int whole() {
        return random.nextInt(SIDE) - SIDE / 2;
    }

    private long any(List<Long> list) {
        return list.get(random.nextInt(list.size()));
    }

    private void spawn() {
        long entity = trees.isEmpty() || random.nextBoolean() ? transforms.create() : transforms.create(any(trees));
        trees.add(entity);
        if (random.nextInt(5) == 0) {
            world.add(entity, Interpolated.TYPE);
        }
        pose(entity);
        shape(entity);
    }

    private void pose(long entity) {
        float reach = hierarchy.parent(entity) == Entity.NONE ? SIDE / 2f : 3;
        transforms.setPosition(entity, within(reach), within(3), within(reach));
        transforms.setRotation(entity, new Quaternionf().rotationXYZ(within(3), within(3), within(3)));
        transforms.setScale(entity, scale(), scale(), scale());
    }

    private float scale() {
        return random.nextInt(12) == 0 ? 0 : within(2);
    }

    private float within(float reach) {
        return random.nextFloat(-reach, reach);
    }

    private void shape(long entity) {
        Vector3f min = new Vector3f(within(2), within(2), within(2));
        float size = random.nextInt(50) == 0 ? 40 : 3;
        Vector3f max = new Vector3f(random.nextFloat(size), random.nextFloat(size), random.nextFloat(size)).add(min);
        if (random.nextInt(4) == 0) {
            volumes.add(entity, min, max, random.nextInt(8));
        } else {
            renderables.add(entity, 0);
            renderables.setBounds(entity, min, max);
            renderables.setLayers(entity, random.nextInt(8));
        }
    }

    /** Moves the bodies, as a fixed step does. */
    void step() {
        for (long entity : trees) {
            if (world.has(entity, Interpolated.TYPE)) {
                transforms.setPosition(
                        entity, transforms.position(entity, new Vector3f()).add(within(1), 0, within(1)));
            }
        }
    }

    void edit() {
        long entity = any(trees);
        switch (random.nextInt(12)) {
            case 0, 1 -> spawn();
            case 2 -> pose(entity);
            case 3 -> shape(entity);
            case 4 -> world.remove(entity, random.nextBoolean() ? Volumes.TYPE : Renderable.TYPE);
            case 5 -> renderables.setHidden(entity, random.nextInt(3) == 0);
            case 6 -> {
                disabling.setEnabled(entity, false);
                switchedOff.add(entity);
            }
            case 7 ->
                trees.stream().filter(switchedOff::contains).findFirst().ifPresent(off -> {
                    disabling.setEnabled(off, true);
                    switchedOff.remove(off);
                });
            case 8 -> {
                long parent = any(trees);
                hierarchy.setParent(entity, hierarchy.root(parent) == hierarchy.root(entity) ? Entity.NONE : parent);
            }
            case 9 -> {
                world.destroy(entity);
                trees.removeIf(each -> !world.isAlive(each));
            }
            case 10 -> transforms.setPosition(any(lattice), whole(), 1, whole());
            default -> world.destroy(lattice.remove(random.nextInt(lattice.size())));
        }
    }

    /** Returns all that a query could find now. */
    List<Solid> solids(boolean drawn) {
        List<Solid> solids = new ArrayList<>();
        for (List<Long> list : List.of(trees, lattice)) {
            for (long entity : list) {
                if (isLeftOut(entity, drawn)) {
                    continue;
                }
                Matrix4x3f m = drawn
                        ? transforms.renderMatrix(entity, new Matrix4x3f())
                        : transforms.worldMatrix(entity, new Matrix4x3f());
                if (!drawn && world.has(entity, Volumes.TYPE)) {
                    Vector3f min = volumes.boundsMin(entity, new Vector3f());
                    solids.add(new Solid(
                            entity, volumes.layers(entity), m, min, volumes.boundsMax(entity, new Vector3f())));
                } else if (world.has(entity, Renderable.TYPE)) {
                    Vector3f min = renderables.boundsMin(entity, new Vector3f());
                    Vector3f max = renderables.boundsMax(entity, new Vector3f());
                    solids.add(new Solid(entity, renderables.layers(entity), m, min, max));
                }
            }
        }
        return solids;
    }

    private boolean isLeftOut(long entity, boolean drawn) {
        for (long above = entity; above != Entity.NONE; above = hierarchy.parent(above)) {
            if (switchedOff.contains(above) || (drawn && world.has(above, Renderable.HIDDEN))) {
                return true;
            }
        }
        return false;
    }
}
