package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.HEAT;
import static dev.orrery.loop.Fixtures.WIND;
import static dev.orrery.loop.Fixtures.idle;
import static dev.orrery.loop.Fixtures.reads;
import static dev.orrery.loop.Fixtures.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.Resource;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrderingTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final List<Resource> RESOURCES =
            IntStream.range(0, 200).mapToObj(i -> Resource.named("R" + i)).toList();

    @Test
    void orderWaitsAmbiguitiesAndCyclesAreThoseOfApplyingTheRulesPairByPair() {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            compare(random, 1 + random.nextInt(seed % 100 == 0 ? 200 : 16), "seed " + seed);
        }
        compare(new Random(1), 600, "many systems");
    }

    private static void compare(Random random, int count, String label) {
        int resources = 1 + random.nextInt(Math.min(count + 3, RESOURCES.size()));
        boolean someExclusive = random.nextInt(3) == 0;
        List<EngineSystem> systems = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            SystemAccess.Builder access = SystemAccess.builder();
            for (int left = random.nextInt(4); left > 0; left--) {
                Resource resource = RESOURCES.get(random.nextInt(resources));
                switch (random.nextInt(9)) {
                    case 0 -> access.writeLast(resource);
                    case 1, 2, 3, 4 -> access.write(resource);
                    default -> access.read(resource);
                }
            }
            access.include(someExclusive && random.nextInt(6) == 0 ? SystemAccess.EXCLUSIVE : SystemAccess.NONE);
            systems.add(idle("S" + i, access.build()));
        }
        EngineLoop.Builder builder = EngineLoop.builder().workers(0);
        systems.forEach(builder::add);
        PairwiseOrdering expected = new PairwiseOrdering(systems);
        List<EngineSystem> shuffled = new ArrayList<>(systems);
        Collections.shuffle(shuffled, random);
        boolean mayCycle = count < 100 && random.nextInt(5) == 0;
        String refusal = null;
        for (int left = random.nextInt(mayCycle ? 3 * count : count); left > 0; left--) {
            int a = random.nextInt(count);
            int b = random.nextInt(count);
            if (a < b || (mayCycle && random.nextBoolean())) {
                builder.order(shuffled.get(a), shuffled.get(b));
                try {
                    expected.addExplicit(shuffled.get(a), shuffled.get(b));
                } catch (IllegalArgumentException cycle) {
                    refusal = refusal != null ? refusal : cycle.getMessage();
                }
            }
        }
        if (refusal != null) {
            assertThatIllegalArgumentException()
                    .as(label)
                    .isThrownBy(builder::build)
                    .withMessage(refusal);
            return;
        }
        expected.addImplied();
        try (EngineLoop loop = builder.build()) {
            Schedule schedule = loop.schedule();
            assertThat(schedule.systems(Phase.UPDATE)).as(label).isEqualTo(expected.sorted());
            assertThat(schedule.ambiguities().toString())
                    .as(label)
                    .isEqualTo(expected.ambiguous().toString());
            List<SystemRunner> runners = schedule.slots(phase -> true).get(0).systems;
            for (SystemRunner runner : runners) {
                assertThat(runner.predecessors.stream().map(runners::indexOf).toList())
                        .as(label)
                        .isEqualTo(expected.predecessors.get(systems.indexOf(runner.system)));
            }
        }
    }

    enum Shape {
        NOTHING,
        WRITERS,
        READERS_THEN_ONE_WRITER,
        READERS_AMONG_WRITERS,
        TWO_RESOURCES,
        EXCLUSIVE,
        SOME_EXCLUSIVE,
        CHAIN,
        REVERSE_CHAIN;

        SystemAccess access(int index, int count) {
            return switch (this) {
                case NOTHING, CHAIN, REVERSE_CHAIN -> SystemAccess.NONE;
                case WRITERS -> writes(HEAT);
                case READERS_THEN_ONE_WRITER -> index == count - 1 ? writes(HEAT) : reads(HEAT);
                case READERS_AMONG_WRITERS -> index % 2 == 0 ? reads(HEAT) : writes(HEAT);
                case TWO_RESOURCES ->
                    index % 2 == 0
                            ? SystemAccess.builder().read(HEAT).write(WIND).build()
                            : writes(HEAT);
                case EXCLUSIVE -> SystemAccess.EXCLUSIVE;
                case SOME_EXCLUSIVE -> index % 10 == 0 ? SystemAccess.EXCLUSIVE : reads(HEAT);
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void tenTimesTheSystemsTakeAboutTenTimesTheMemoryToBuildAndDraw(Shape shape) {
        bytes(shape, 10);
        long few = bytes(shape, 1000);
        assertThat(bytes(shape, 10_000)).isLessThan(13 * few);
    }

    private static long bytes(Shape shape, int count) {
        List<? extends EngineSystem> systems = IntStream.range(0, count)
                .mapToObj(i -> idle("S", shape.access(i, count)))
                .toList();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        EngineLoop.Builder builder = EngineLoop.builder().workers(0);
        systems.forEach(builder::add);
        for (int i = 1; i < count; i++) {
            if (shape == Shape.CHAIN) {
                builder.order(systems.get(i - 1), systems.get(i));
            } else if (shape == Shape.REVERSE_CHAIN) {
                builder.order(systems.get(i), systems.get(i - 1));
            }
        }
        try (EngineLoop loop = builder.build()) {
            assertThat(loop.schedule().toMermaid(Phase.UPDATE)).contains("s" + (count - 1) + "[");
        }
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
