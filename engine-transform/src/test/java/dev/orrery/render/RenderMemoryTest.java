package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.loop.EngineLoop;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class RenderMemoryTest {
    private final Studio studio = new Studio();

    /** Adds up the arrays and the direct buffers that this package's objects lead to, without going through the world. */
    private static long bytesHeld(Studio studio) throws IllegalAccessException {
        Set<Object> known = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>(Set.of(RenderState.of(studio.world)));
        long bytes = 0;
        while (!open.isEmpty()) {
            Object object = open.pop();
            if (!known.add(object)) {
                continue;
            }
            Class<?> type = object.getClass();
            if (object instanceof Buffer buffer) {
                bytes += buffer.isReadOnly() ? 0 : 2L * buffer.capacity();
            } else if (object instanceof Collection<?> items) {
                open.add(items.toArray());
            } else if (object instanceof Object[] items) {
                bytes += 4L * items.length;
                Arrays.stream(items).filter(item -> item != null).forEach(open::add);
            } else if (type.isArray()) {
                bytes += (long) Array.getLength(object) * (type == long[].class ? 8 : type == byte[].class ? 1 : 4);
            }
            for (; type.getName().startsWith("dev.orrery.render."); type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    field.setAccessible(true);
                    if (!Modifier.isStatic(field.getModifiers()) && field.get(object) != null) {
                        open.add(field.get(object));
                    }
                }
            }
        }
        return bytes;
    }

    private static long[] level(Studio studio, int size, IntUnaryOperator mesh) {
        Random random = new Random(1);
        long[] boxes = new long[size];
        Arrays.setAll(
                boxes, i -> studio.box(mesh.applyAsInt(i), random.nextFloat(-40, 40), random.nextFloat(-40, 40), -50));
        return boxes;
    }

    /** Ticks for as long as it takes to give memory back, and runs no stage. */
    private void idle() {
        try (EngineLoop loop =
                EngineLoop.builder().world(studio.world).workers(0).build()) {
            for (int tick = 0; tick < 400; tick++) {
                loop.tick(Studio.TICK);
            }
        }
    }

    @Test
    void meshKeysSpreadOverTheWholeRangeTakeAboutTheMemoryOfDenseOnes() throws IllegalAccessException {
        long[] bytes = new long[2];
        int[] strides = {1, Renderable.maxMesh() / 5000};
        for (int run = 0; run < 2; run++) {
            Studio scene = new Studio();
            int stride = strides[run];
            level(scene, 20_000, i -> i % 5000 * stride);
            for (int camera = 0; camera < 3; camera++) {
                scene.cameras.create();
            }
            assertThat(scene.draw()).hasSize(20_000);
            assertThat(scene.list().batchCount()).isEqualTo(5000);
            assertThat(scene.list().batchMesh(4999)).isEqualTo(4999 * stride);
            bytes[run] = bytesHeld(scene);
        }
        assertThat(bytes[1]).isBetween(2_000_000L, bytes[0] * 11 / 10);
    }

    @Test
    void theIndexAndTheListsGiveBackWhatADestroyedLevelHeld() throws IllegalAccessException {
        long[] boxes = level(studio, 30_000, i -> i % 64);
        for (int tick = 0; tick < 130; tick++) {
            studio.transforms.setPosition(studio.camera, 0, 0, tick % 2);
            Studio.draw(studio.world);
        }
        assertThat(RenderState.of(studio.world).index.moverCount()).isZero();
        assertThat(studio.cameras.visibility(studio.camera).contains(boxes[0])).isTrue();
        long full = bytesHeld(studio);

        for (int i = 10; i < boxes.length; i++) {
            studio.world.destroy(boxes[i]);
        }
        studio.draw();
        long[] before = Studio.bits(studio.list());
        idle();

        assertThat(bytesHeld(studio)).isLessThan(full / 20);
        assertThat(studio.list().instanceCount()).isEqualTo(10);
        assertThat(Studio.bits(studio.list())).isEqualTo(before);
        assertThat(studio.cameras.visibility(studio.camera).contains(boxes[0])).isTrue();
    }

    @Test
    void aCameraThatIsNoLongerCulledKeepsItsListButNotTheBoxesOfTheDead() throws IllegalAccessException {
        long[] boxes = level(studio, 20_000, i -> 0);
        studio.draw();
        idle();
        long alive = bytesHeld(studio);

        Arrays.stream(boxes).forEach(studio.world::destroy);
        idle();

        assertThat(studio.list().instanceCount()).isEqualTo(boxes.length);
        assertThat(bytesHeld(studio)).isLessThan(alive - 30L * boxes.length);
    }

    @Test
    void aCameraThatIsSwitchedOffOrDestroyedGivesBackItsBuffers() throws IllegalAccessException {
        level(studio, 20_000, i -> 0);
        studio.draw();
        idle();
        long withOne = bytesHeld(studio);
        long off = studio.cameras.create();
        long gone = studio.cameras.create();
        studio.draw();
        assertThat(bytesHeld(studio)).isGreaterThan(withOne + 2_000_000);

        studio.cameras.setLayers(off, 0);
        studio.world.destroy(gone);
        studio.draw();
        idle();

        assertThat(bytesHeld(studio)).isLessThan(withOne + 50_000);
    }
}
