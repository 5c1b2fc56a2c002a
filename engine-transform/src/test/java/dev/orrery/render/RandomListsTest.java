package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.World;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.loop.EngineLoop;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.LargeWorld;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks order, levels of detail, carried buffers and changed ranges against brute force, under random edits. */
class RandomListsTest {
    private static final ComponentType<FloatColumn> TINT = ComponentType.floats("Tint", 2);
    private static final ComponentType<IntColumn> TEAM = ComponentType.ints("Team", 1);
    private static final int MESHES = 6;
    private static final int FLOATS = DrawList.INSTANCE_FLOATS;
    /** An instance's matrix, previous matrix, tint and team. */
    private static final int RECORD = 2 * FLOATS + 3;

    private final Studio studio = new Studio();
    private final World world = studio.world;
    private final long[] cameras = {studio.camera, studio.cameras.create()};
    private final List<Copy> copies = List.of(new Copy(0, 1, 0), new Copy(1, 1, 0), new Copy(0, 3, 5));
    private final List<Long> boxes = new ArrayList<>();
    private final Set<Long> known = new HashSet<>();
    private final WorldSnapshot snapshot = new WorldSnapshot();
    private final Random random = new Random();

    /** The matrices of the last frame, of those that are to move from there. */
    private Map<Long, float[]> lastFrame = new HashMap<>();

    private final Vector3d lastOrigin = new Vector3d();
    private int partialUploads;
    private int moves;

    @ParameterizedTest
    @CsvSource({"1, 40, 400, 0, 100", "2, 200, 45, 0, 10", "3, 3000, 4, 2, 0"})
    void theListsMatchBruteForceAfterEveryTick(long seed, int size, int ticks, int workers, int leastPartial) {
        random.setSeed(seed);
        for (int i = 0; i < size; i++) {
            spawn();
        }
        arrange(cameras[0], false);
        arrange(cameras[1], true);
        world.snapshot(snapshot);
        studio.builder.workers(workers).add(new PreviousMatrixSystem());
        studio.builder.add(InstanceValueSystem.ofFloats(TINT, 1, 2)).add(InstanceValueSystem.ofInts(TEAM, -1));
        try (EngineLoop loop = studio.builder.build()) {
            for (int tick = 0; tick < ticks; tick++) {
                loop.tick(Studio.TICK);
                check(tick);
                if (random.nextInt(40) == 0) {
                    enabling(() -> world.restore(snapshot));
                }
                for (int edits = random.nextInt(3) * (tick % 20 == 2 ? size / 2 : 1); edits > 0; edits--) {
                    edit(boxes.get(random.nextInt(boxes.size())), tick % 20 == 2 || tick == 0 ? 20 : 34);
                }
            }
        }
        assertThat(moves).isGreaterThan(100);
        assertThat(partialUploads).isGreaterThanOrEqualTo(leastPartial);
    }

    private void spawn() {
        long box = studio.box(random.nextInt(MESHES), 0, 0, 0);
        long parent = boxes.isEmpty() ? Entity.NONE : boxes.get(random.nextInt(boxes.size()));
        if (random.nextInt(4) == 0 && world.isAlive(parent) && parent != box) {
            studio.hierarchy.setParent(box, parent);
        } else {
            place(box);
        }
        if (random.nextBoolean()) {
            world.add(box, TINT);
        }
        // A restore has ids issued again.
        if (known.add(box)) {
            boxes.add(box);
        }
    }

    private void place(long box) {
        studio.transforms.setPosition(box, random.nextInt(-30, 30), random.nextInt(-5, 5), random.nextInt(-80, 0));
    }

    private void arrange(long camera, boolean backToFront) {
        DetailLevels.Builder levels = DetailLevels.builder();
        for (int mesh = random.nextInt(3); mesh < MESHES; mesh += 2) {
            levels.add(mesh, 60, mesh + 200_000).add(mesh, 30, mesh + 1);
            if (mesh % 2 == 1) {
                levels.add(mesh - 1, 0, mesh - 1);
            }
        }
        studio.cameras.setBackToFront(camera, backToFront);
        studio.cameras.setDetailLevels(camera, levels.build(), 1 + random.nextInt(2));
    }

    /** The first kinds are cheap to follow, and so serve for many edits in a tick. */
    private void edit(long box, int kinds) {
        if (!world.isAlive(box)) {
            spawn();
            return;
        }
        switch (random.nextInt(kinds)) {
            case 0, 1 -> place(box);
            case 2, 3, 4 -> {
                world.add(box, TINT);
                world.setFloat(box, TINT, random.nextInt(2), random.nextFloat());
            }
            case 5, 6 -> world.remove(box, random.nextBoolean() ? TINT : TEAM);
            case 7, 8 -> {
                world.add(box, TEAM);
                world.setInt(box, TEAM, 0, random.nextInt(100));
            }
            case 20 -> studio.renderables.setMesh(box, random.nextInt(MESHES));
            case 21 -> studio.transforms.setScale(box, random.nextBoolean() ? 1 : -1, 1, 1);
            case 22 -> spawn();
            case 23 -> world.destroy(box);
            case 24, 25 -> {
                studio.move(box, 0.25f, 0, 0);
                studio.renderables.teleport(box);
                lastFrame.keySet().removeIf(other -> isAtOrBelow(other, box));
            }
            case 26 -> Disabling.of(world).setEnabled(box, false);
            case 27, 28 ->
                enabling(() -> boxes.stream()
                        .filter(world::isAlive)
                        .forEach(each -> Disabling.of(world).setEnabled(each, true)));
            case 29 -> LargeWorld.of(world).setOrigin(random.nextInt(-999, 999), 0, random.nextInt(999));
            case 30 -> studio.transforms.setPosition(cameras[random.nextInt(2)], random.nextInt(-9, 9), 0, 0);
            case 31 -> arrange(cameras[random.nextInt(2)], random.nextBoolean());
            case 32 -> world.snapshot(snapshot);
            default -> studio.move(box, 0, 0, random.nextFloat(-1, 1));
        }
    }

    private void enabling(Runnable change) {
        lastFrame.keySet().removeIf(box -> !world.isAlive(box) || world.has(box, Disabled.TYPE));
        change.run();
        lastFrame.keySet().removeIf(box -> !world.isAlive(box));
    }

    private boolean isAtOrBelow(long entity, long root) {
        return world.isAlive(entity) && (entity == root || isAtOrBelow(studio.hierarchy.parent(entity), root));
    }

    private void check(int tick) {
        Map<Long, float[]> frame = new HashMap<>();
        for (long box : boxes) {
            if (world.isAlive(box) && !world.has(box, Disabled.TYPE)) {
                frame.put(
                        box,
                        studio.transforms.renderMatrix(box, new Matrix4x3f()).get(new float[FLOATS]));
            }
        }
        Vector3d origin = LargeWorld.of(world).origin(new Vector3d());
        Vector3d shift = origin.sub(lastOrigin, new Vector3d());
        for (Copy copy : copies) {
            if (tick % copy.period == 0) {
                DrawList list = studio.cameras.drawList(cameras[copy.camera]);
                checkOrder(cameras[copy.camera], list, frame);
                copy.upload(list);
                assertThat(copy.records).hasSize(list.instanceCount() * RECORD);
                for (int i = 0; i < list.instanceCount(); i++) {
                    float[] expected = recordOf(list.entity(i), frame.get(list.entity(i)), shift);
                    for (int k = 0; k < RECORD; k++) {
                        float error = Math.abs(copy.records[i * RECORD + k] - expected[k]);
                        if (!(error <= (shift.length() == 0 ? 0 : 2e-3))) {
                            assertThat(Arrays.copyOfRange(copy.records, i * RECORD, (i + 1) * RECORD))
                                    .as("instance %d in tick %d", i, tick)
                                    .isEqualTo(expected);
                        }
                    }
                }
            }
        }
        lastFrame = frame;
        lastOrigin.set(origin);
    }

    private float[] recordOf(long box, float[] matrix, Vector3d shift) {
        float[] record = Arrays.copyOf(matrix, RECORD);
        float[] before = lastFrame.get(box);
        System.arraycopy(before == null ? matrix : before, 0, record, FLOATS, FLOATS);
        for (int axis = 0; before != null && axis < 3; axis++) {
            record[FLOATS + 9 + axis] -= (float) shift.get(axis);
        }
        moves += before == null || Arrays.equals(before, matrix) ? 0 : 1;
        for (int field = 0; field < 2; field++) {
            record[2 * FLOATS + field] = world.has(box, TINT) ? world.getFloat(box, TINT, field) : 1 + field;
        }
        record[RECORD - 1] = world.has(box, TEAM) ? world.getInt(box, TEAM, 0) : -1;
        return record;
    }

    private record Placed(long entity, int group, float distance) {}

    private void checkOrder(long camera, DrawList list, Map<Long, float[]> frame) {
        Visibility seen = studio.cameras.visibility(camera);
        List<Placed> expected = new ArrayList<>();
        frame.forEach((box, matrix) -> {
            if (seen.contains(box)) {
                float distance = seen.distance(box);
                int mesh = meshAt(camera, studio.renderables.mesh(box), distance / studio.cameras.detailReach(camera));
                expected.add(new Placed(box, 2 * mesh + (matrix[0] < 0 ? 1 : 0), distance));
            }
        });
        List<Placed> found = new ArrayList<>();
        for (int batch = 0, last = -1; batch < list.batchCount(); batch++) {
            int group = 2 * list.batchMesh(batch) + (list.isBatchMirrored(batch) ? 1 : 0);
            if (group == last || (group < last && !studio.cameras.isBackToFront(camera))) {
                throw new AssertionError("Group " + group + " follows " + last);
            }
            last = group;
            for (int i = list.batchStart(batch); i < list.batchStart(batch) + list.batchSize(batch); i++) {
                found.add(new Placed(list.entity(i), group, list.distance(i)));
            }
        }
        Comparator<Placed> backToFront = Comparator.comparingDouble((Placed placed) -> -placed.distance)
                .thenComparingInt(Placed::group)
                .thenComparingInt(placed -> Entity.index(placed.entity));
        expected.sort(backToFront);
        if (!studio.cameras.isBackToFront(camera)) {
            found.sort(backToFront);
        }
        assertThat(found).isEqualTo(expected);
    }

    /** Follows {@link #arrange}, and asks the table only which keys have levels. */
    private int meshAt(long camera, int mesh, float distance) {
        boolean hasLevels = studio.cameras.detailLevels(camera).meshAt(mesh, 99) != mesh;
        return !hasLevels || distance < 30 ? mesh : distance < 60 ? mesh + 1 : mesh + 200_000;
    }

    /** Stands for a buffer on a graphics card, which gets nothing but the changed ranges. */
    private final class Copy {
        final int camera;
        final int period;
        final ChangedRanges ranges;
        float[] records = {};

        Copy(int camera, int period, int gap) {
            this.camera = camera;
            this.period = period;
            ranges = new ChangedRanges(gap);
        }

        void upload(DrawList list) {
            if (list.changes(ranges).isWhole()) {
                records = new float[list.instanceCount() * RECORD];
            } else if (ranges.count() > 0) {
                partialUploads++;
            }
            var matrices = list.matrices();
            var previous = list.previousMatrices();
            var tints = list.floats(TINT);
            var teams = list.ints(TEAM);
            for (int range = 0; range < ranges.count(); range++) {
                for (int i = ranges.start(range); i < ranges.start(range) + ranges.size(range); i++) {
                    matrices.get(i * FLOATS, records, i * RECORD, FLOATS);
                    previous.get(i * FLOATS, records, i * RECORD + FLOATS, FLOATS);
                    tints.get(i * 2, records, i * RECORD + 2 * FLOATS, 2);
                    records[(i + 1) * RECORD - 1] = teams.get(i);
                }
            }
        }
    }
}
