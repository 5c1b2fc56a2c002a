package dev.orrery.rollback;

import static dev.orrery.rollback.RandomGame.STEP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.WorldSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RollbackPropertyTest {
    private static final int SEEDS = Integer.getInteger("rollback.seeds", 2);

    private record Moment(WorldSnapshot snapshot, long step, boolean isTrue, List<Object> simulation) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void aWorldThatRollsBackEqualsOneThatNeverDid(int workers) {
        for (long seed = 1000L * workers; seed < 1000L * workers + SEEDS; seed++) {
            play(seed, workers, 0, 12);
        }
    }

    @Test
    void soDoesOneWhoseStagesShareTheirWork() {
        play(1, 7, 2100, 2);
    }

    private static void play(long seed, int workers, int crowd, int rounds) {
        try (RandomGame truth = new RandomGame(seed, 0, crowd);
                RandomGame game = new RandomGame(seed, workers, crowd)) {
            play(truth, game, seed, rounds);
        }
    }

    private static void play(RandomGame truth, RandomGame game, long seed, int rounds) {
        Random random = new Random(seed);
        List<Moment> moments = new ArrayList<>();
        WorldSnapshot inStep = new WorldSnapshot();
        game.midStep = () -> {
            if (random.nextInt(8) == 0) {
                game.world.snapshot(inStep);
                game.edit(random);
                game.world.flush();
                game.world.restore(inStep);
            }
        };
        // As a game does that takes its snapshots in the step, in replays too.
        game.beforeStep = () -> {
            if (game.input == 0 && random.nextInt(3) == 0) {
                keep(game, game.loop.time().stepCount() - 1, moments, random);
            }
        };
        for (int round = 0; round < rounds; round++) {
            keep(game, game.loop.time().stepCount(), moments, random);
            for (int ticks = random.nextInt(1, 5); ticks > 0; ticks--) {
                // Both worlds get the same time, in ticks of different lengths.
                long nanos = random.nextLong(STEP, 2 * STEP);
                truth.loop.tick(nanos);
                game.input = game.input == 0 ? random.nextInt(3) : game.input;
                game.loop.tick(nanos / 3);
                game.loop.tick(nanos - nanos / 3);
                keep(game, game.loop.time().stepCount(), moments, random);
            }
            for (int jumps = random.nextInt(4); jumps > 0; jumps--) {
                restore(game, moments.get(random.nextInt(moments.size())), random, seed);
            }
            long now = game.loop.time().stepCount();
            List<Moment> bases = moments.stream()
                    .filter(each -> each.isTrue && each.step < now)
                    .toList();
            Moment base = bases.get(random.nextInt(bases.size()));
            restore(game, base, random, seed);
            game.input = 0;
            game.loop.replay((int) (now - base.step));
            assertSame(game.simulation(), truth.simulation(), seed, round);
            game.loop.tick(0);
            assertSame(game.picture(), truth.picture(), seed, round);
        }
        assertThat(truth.picture())
                .map(item -> item instanceof List<?> list ? list.get(0) : item)
                .map(Object::toString)
                .contains("drawn", "near");
    }

    /** Keeps six moments, and reuses their snapshots. The two latest true ones stay. */
    private static void keep(RandomGame game, long now, List<Moment> moments, Random random) {
        List<Moment> spare = new ArrayList<>(moments);
        long[] trueSteps = moments.stream()
                .filter(Moment::isTrue)
                .mapToLong(Moment::step)
                .distinct()
                .sorted()
                .toArray();
        for (int i = Math.max(0, trueSteps.length - 2); i < trueSteps.length; i++) {
            long step = trueSteps[i];
            spare.remove(spare.stream()
                    .filter(each -> each.isTrue && each.step == step)
                    .findFirst()
                    .orElseThrow());
        }
        WorldSnapshot snapshot = moments.size() < 6
                ? new WorldSnapshot()
                : moments.remove(moments.indexOf(spare.get(random.nextInt(spare.size())))).snapshot;
        game.world.snapshot(snapshot);
        moments.add(new Moment(snapshot, now, game.input == 0, game.simulation()));
    }

    private static void restore(RandomGame game, Moment moment, Random random, long seed) {
        game.world.restore(moment.snapshot);
        assertSame(game.simulation(), moment.simulation, seed, -1);
        if (random.nextBoolean()) {
            game.loop.tick(0);
        }
        if (random.nextInt(4) == 0) {
            game.world.trim();
        }
    }

    private static void assertSame(List<Object> found, List<Object> wanted, long seed, int round) {
        for (int i = 0; i < Math.min(found.size(), wanted.size()); i++) {
            if (!found.get(i).equals(wanted.get(i))) {
                assertThat(found.get(i))
                        .as("seed %d, round %d, item %d", seed, round, i)
                        .isEqualTo(wanted.get(i));
            }
        }
        assertThat(found.size()).as("seed %d, round %d", seed, round).isEqualTo(wanted.size());
    }
}
