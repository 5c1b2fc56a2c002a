package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.system;
import static dev.orrery.loop.Fixtures.tickOnce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** An owner and readers in one chunk at once, where no declaration keeps them apart. */
class OwnedWritesTest {
    private final ComponentType<IntColumn> key = ComponentType.ints("Score", 1).owned();
    private final ComponentType<IntColumn> score = key.publicType();
    private final World world = new World();
    private final long first = world.create(key);
    private final long second = world.create(key);

    private static CompletableFuture<Void> onAnotherThread(Runnable code) {
        return CompletableFuture.runAsync(code, task -> new Thread(task).start());
    }

    private static void assertRefused(IntColumn column) {
        assertThatIllegalStateException().isThrownBy(() -> column.set(1, 0, -1)).withMessageContaining("only read");
    }

    @Test
    void aReaderOnAnotherThreadStopsNoWriterAndCannotWrite() {
        IntColumn column = world.write(first, key);
        onAnotherThread(() -> world.setInt(second, key, 0, 2)).join();
        onAnotherThread(() -> assertRefused(world.read(second, score))).join();
        column.set(0, 0, 1);
        assertThat(world.getInt(first, score, 0)).isEqualTo(1);
        assertThat(world.getInt(second, score, 0)).isEqualTo(2);
    }

    @Test
    void aReadingJobOfAnExclusiveSystemDoesNotStopItsWritingJob() {
        CountDownLatch asked = new CountDownLatch(1);
        CountDownLatch read = new CountDownLatch(1);
        tickOnce(world, 2, system("Editor", SystemAccess.EXCLUSIVE, context -> {
            context.jobs().schedule(() -> {
                IntColumn column = world.write(first, key);
                asked.countDown();
                read.await();
                column.set(0, 0, 1);
            });
            context.jobs().schedule(() -> {
                asked.await();
                IntColumn column = world.read(second, score);
                read.countDown();
                assertRefused(column);
            });
        }));
        assertThat(world.getInt(first, score, 0)).isOne();
    }

    @Test
    void settersByEntityRaceGettersWithoutARefusal() {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> started = new CompletableFuture<>();
        CompletableFuture<Void> reader = onAnotherThread(() -> {
            started.complete(null);
            while (!done.get()) {
                world.getInt(second, score, 0);
            }
        });
        started.join();
        try {
            for (int i = 1; i <= 1_000_000; i++) {
                world.setInt(first, key, 0, i);
            }
        } finally {
            done.set(true);
            reader.join();
        }
        assertThat(world.getInt(first, score, 0)).isEqualTo(1_000_000);
    }

    @Test
    void thePublicFormShowsLaterWritesAndRows() {
        IntColumn shown = world.read(first, score);
        world.setInt(first, key, 0, 4);
        assertThat(shown.get(0, 0)).isEqualTo(4);
        long third = world.create(key);
        world.setInt(third, key, 0, 5);
        assertThat(world.getInt(third, score, 0)).isEqualTo(5);
        assertRefused(world.read(third, score));
    }

    @Test
    void writingOneChunkGivesNoAccessToAnother() {
        long elsewhere = world.create(key, Fixtures.HEAT);
        world.setInt(first, key, 0, 1);
        IntColumn column = world.read(first, score);
        world.setInt(elsewhere, key, 0, 1);
        assertRefused(column);
    }

    @Test
    void writingBeforeAPhaseGivesAReaderNoAccessInItOrAfterIt() {
        world.setInt(first, key, 0, 1);
        List<IntColumn> kept = new ArrayList<>();
        tickOnce(world, 0, system("Reader", reads(score), context -> {
            kept.add(world.read(first, score));
            assertRefused(kept.get(0));
        }));
        assertRefused(kept.get(0));
    }
}
