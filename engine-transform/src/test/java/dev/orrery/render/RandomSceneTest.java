package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.render.internal.index.SpatialIndex;
import dev.orrery.transform.LocalTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RandomSceneTest {
    private static EngineLoop loop(RandomScene scene, int workers) {
        SystemAccess.Builder poses = SystemAccess.builder().write(LocalTransform.TYPE);
        return scene.studio
                .builder
                .workers(workers)
                .add(Studio.system(Phase.FIXED_UPDATE, poses, context -> scene.moveBodies()))
                .build();
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 1000, 100_000})
    void boxesWithinRoundingOfTheFrustumAreNeverCulledAndNothingFarOutsideIsKept(float origin) {
        int mustSee = 0;
        for (int seed = 0; seed < 40; seed++) {
            RandomScene scene = new RandomScene(seed, 200, origin, 5);
            scene.studio.draw();
            scene.pushRootsAgainstTheFrustum();
            scene.studio.draw();
            scene.check();
            mustSee += scene.mustSee;
        }
        assertThat(mustSee).isGreaterThan(1000);
    }

    @ParameterizedTest
    @CsvSource({"1, 60, 400, 3", "2, 60, 400, 1048576", "3, 300, 150, 500", "4, 3000, 30, 3000"})
    void theListsMatchABruteForceCheckAfterEveryTickOfRandomEdits(long seed, int size, int ticks, int meshes) {
        RandomScene scene = new RandomScene(seed, size, 0, meshes);
        try (EngineLoop loop = loop(scene, 1)) {
            for (int tick = 0; tick < ticks; tick++) {
                for (int edits = tick % 7 * (1 + size / 300); edits > 0; edits--) {
                    scene.edit();
                }
                loop.tick(7_000_000);
                scene.check();
            }
        }
        assertThat(scene.mustSee).isGreaterThan(1000);
        assertThat(scene.mustNotSee).isGreaterThan(1000);
    }

    @ParameterizedTest
    @CsvSource({"6, 0, 5", "7, 100000, 1048576"})
    void theListsMatchABruteForceCheckWhileEntitiesRestStartStopHideDieAndReturn(long seed, float origin, int meshes) {
        RandomScene scene = new RandomScene(seed, 1200, origin, meshes);
        SpatialIndex index = RenderState.of(scene.studio.world).index;
        IntSummaryStatistics movers = new IntSummaryStatistics();
        try (EngineLoop loop = loop(scene, 1)) {
            Runnable rewind = () -> {};
            for (int tick = 0; tick < 330; tick++) {
                // Once over a few edits, and once from a scene at rest to before it was replaced.
                if (tick == 90 || tick == 200) {
                    rewind = scene.remember();
                } else if (tick == 100 || tick == 310) {
                    rewind.run();
                }
                // The second camera stands still for long spells, so that its list is patched.
                scene.turn(0);
                for (int edits = tick % 3; edits > 0; edits--) {
                    scene.edit();
                }
                if (tick % 110 == 109) {
                    scene.upheave(tick == 219);
                }
                loop.tick(7_000_000);
                scene.check();
                movers.accept(index.moverCount());
            }
        }
        assertThat(movers.getMin()).isLessThan(300);
        assertThat(scene.mustSee).isGreaterThan(10_000);
        assertThat(scene.mustNotSee).isGreaterThan(10_000);
    }

    @Test
    void theListsMatchABruteForceCheckWhileAFlockOfOneBoxGainsAndLosesOddMembers() {
        RandomScene scene = new RandomScene(8, 1, 0, 1);
        long[] flock = scene.addFlock(150);
        Runnable rewind = () -> {};
        for (int tick = 0; tick < 300; tick++) {
            // The cameras both move for a while, and then stand still.
            for (int camera = 0; camera < 2 && tick % 8 < 4; camera++) {
                scene.turn(camera);
            }
            if (tick % 20 == 10) {
                rewind = scene.remember();
            } else if (tick % 20 == 17) {
                rewind.run();
            }
            scene.fly(flock);
            scene.studio.draw();
            scene.check();
        }
        assertThat(scene.mustSee).isGreaterThan(1000);
        assertThat(scene.mustNotSee).isGreaterThan(1000);
    }

    @Test
    void drawListsHaveTheSameBitsForAnyNumberOfWorkers() {
        long[][] serial = lists(0);
        assertThat(Arrays.deepEquals(lists(1), serial)).as("one worker").isTrue();
        assertThat(Arrays.deepEquals(lists(7), serial)).as("seven workers").isTrue();
    }

    private static long[][] lists(int workers) {
        RandomScene scene = new RandomScene(5, 20_000, 0, 8000);
        scene.aimAtEverything();
        List<long[]> lists = new ArrayList<>();
        Set<String> jobs = ConcurrentHashMap.newKeySet();
        try (EngineLoop loop = loop(scene, workers)) {
            loop.scheduler().setTracer((name, category, start, end, batches, longest) -> jobs.add(name));
            for (int tick = 0; tick < 5; tick++) {
                // Most of the scene comes to rest half way.
                for (int wait = 0; tick == 3 && wait < 80; wait++) {
                    scene.turn(1);
                    loop.tick(1000);
                }
                loop.tick(15_000_000);
                for (long camera : scene.cameras) {
                    lists.add(Studio.bits(scene.studio.cameras.drawList(camera)));
                }
                if (tick == 0) {
                    scene.check();
                }
                for (int edits = 0; edits < 100; edits++) {
                    scene.edit();
                }
            }
        }
        assertThat(jobs).contains("bounds chunks", "culling test", "instances sort", "instances fill");
        return lists.toArray(new long[0][]);
    }
}
