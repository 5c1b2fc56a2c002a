package dev.orrery.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.testing.ChildJvm;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a whole game holds and allocates, as {@link Measurements} finds in a JVM of its own. */
class MemoryTest {
    private static final int HEAP = 0;
    private static final int DIRECT = 1;
    private static final int ENTITIES = 2;

    /** Small arrays are never cut, and together come to under this many kilobytes. */
    private static final int RESERVES = 1024;

    private static List<String> printed = List.of();

    /** The first compiler has no escape analysis to hide an allocation, and this collector counts only what is alive. */
    @BeforeAll
    static void measure(@TempDir Path folder) throws Exception {
        printed = ChildJvm.run(
                folder,
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:MarkSweepDeadRatio=0 -XX:-UseTLAB",
                Measurements.class);
    }

    private static List<long[]> at(String moment) {
        return printed.stream()
                .filter(line -> line.startsWith(moment + " "))
                .map(line -> Arrays.stream(line.split(" ", -1))
                        .skip(1)
                        .mapToLong(Long::parseLong)
                        .toArray())
                .toList();
    }

    @Test
    void heapAndDirectMemoryReturnAfterEachLevel() {
        long[] start = at("start").get(0);
        long[] loaded = at("loaded").get(0);
        assertThat(loaded[HEAP] - start[HEAP]).as("kilobytes in %s", printed).isGreaterThan(20_000);
        assertThat(loaded[DIRECT] - start[DIRECT])
                .as("kilobytes in %s", printed)
                .isGreaterThan(2_000);
        assertThat(at("unloaded")).hasSize(Measurements.LEVELS).allSatisfy(unloaded -> {
            assertThat(unloaded[ENTITIES]).isEqualTo(start[ENTITIES]);
            assertThat(unloaded[HEAP] - start[HEAP])
                    .as("kilobytes in %s", printed)
                    .isLessThan(RESERVES);
            assertThat(unloaded[DIRECT] - start[DIRECT])
                    .as("kilobytes in %s", printed)
                    .isLessThan(100);
        });
    }

    @Test
    void aTickThatSpawnsAndDestroysAtASteadyRateAllocatesNothing() {
        long[] bytesAndDrawn = at("steady").get(0);
        assertThat(bytesAndDrawn[0]).isZero();
        assertThat(bytesAndDrawn[1]).isGreaterThan(100);
    }
}
