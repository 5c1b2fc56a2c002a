package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.transform.ModelRun.Way;
import dev.orrery.transform.SceneModel.Node;
import dev.orrery.transform.internal.kernel.VectorsAtOnce;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(VectorsAtOnce.class)
class RandomEditTest {
    /** Enough for a level to be a parallel job. */
    private static final int WIDE = 3 * Chunk.maxRows() + 100;

    private static final ComponentType<Column> APART =
            ComponentType.tag("Apart").partitioned();

    static List<Arguments> setups() {
        List<Arguments> setups = new ArrayList<>();
        for (TransformKernel kernel : TransformKernel.values()) {
            setups.add(Arguments.of(0, kernel, Way.SERIAL, setups.size()));
            for (int workers : new int[] {0, 1, 7}) {
                for (Way way : List.of(Way.RESOLVE, Way.SCHEDULE, Way.LOOP)) {
                    setups.add(Arguments.of(workers, kernel, way, setups.size()));
                }
            }
        }
        return setups;
    }

    @ParameterizedTest
    @MethodSource("setups")
    void randomEditsGiveAFullRecomputationAndComputeOnlyWhatIsOutOfDate(
            int workers, TransformKernel kernel, Way way, int seed) {
        editSmallScenes(workers, kernel, way, seed, false);
    }

    @ParameterizedTest
    @MethodSource("setups")
    void dependentsFollowRandomRenderPosesAndAllOthersShowTheirWorldMatrix(
            int workers, TransformKernel kernel, Way way, int seed) {
        editSmallScenes(workers, kernel, way, seed, true);
    }

    private static void editSmallScenes(int workers, TransformKernel kernel, Way way, int seed, boolean renderPoses) {
        try (JobScheduler jobs = JobScheduler.create(workers)) {
            for (int scene = 0; scene < Integer.getInteger("orrery.scenes", 4); scene++) {
                try (ModelRun run = new ModelRun(1000L * scene + seed, renderPoses, jobs, kernel, way)) {
                    for (int round = 0; round < 60; round++) {
                        if (round % 20 == scene) {
                            run.edits.togglePadding();
                        }
                        run.edits.edit(run.edits.random.nextInt(round % 4 == 0 ? 30 : 4));
                        run.passAndCompare();
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("setups")
    void aLargeSceneStaysRightThroughFewEditsManyEditsAndMassDestruction(
            int workers, TransformKernel kernel, Way way, int seed) {
        Set<String> traced = ConcurrentHashMap.newKeySet();
        try (JobScheduler jobs = JobScheduler.create(workers);
                ModelRun run = new ModelRun(seed, true, jobs, kernel, way)) {
            jobs.setTracer((name, category, start, end, batches, longest) -> traced.add(name));
            RandomEdits edits = run.edits;
            List<Node> roots = buildThreeWideLevels(edits);
            run.passAndCompare();

            // One dirty parent is pushed from, a tenth are swept for, and all of them need no test.
            for (int stride : new int[] {WIDE, 10, 1}) {
                for (int i = 0; i < WIDE; i += stride) {
                    edits.write(roots.get(i));
                    edits.writeRenderPose(roots.get((i + 3) % WIDE));
                }
                run.passAndCompare();
            }

            int chunksBefore = chunksOf(edits).size();
            for (Node root : roots) {
                if (edits.random.nextInt(4) != 0) {
                    edits.destroy(root);
                }
            }
            run.passAndCompare();
            assertThat(chunksOf(edits)).as("packed chunks").hasSizeLessThan(chunksBefore);

            releaseAndReuseChunks(run);
            for (int count : new int[] {3, 600, 0, 3}) {
                edits.edit(count);
                run.passAndCompare();
            }
        }
        if (way != Way.SERIAL) {
            assertThat(traced).contains("transform depth 0", "transform depth 2", "interpolation depth 2");
        }
    }

    @ParameterizedTest
    @MethodSource("setups")
    void entitiesThatShareChunksWithTheirAncestorsStayRightThroughEdits(
            int workers, TransformKernel kernel, Way way, int seed) {
        try (JobScheduler jobs = JobScheduler.create(workers);
                ModelRun run = new ModelRun(seed, seed % 3 != 0, jobs, kernel, way)) {
            RandomEdits edits = run.edits;
            if (seed % 4 != 0) {
                edits.togglePadding();
            }
            for (int round = 0; round < 40; round++) {
                if (round % 10 == 0) {
                    growDeepBush(edits);
                }
                edits.edit(edits.random.nextInt(round % 4 == 0 ? 30 : 4));
                run.passAndCompare();
            }
        }
    }

    /** A stem down to the first tail, and more below it than that holds. */
    private static void growDeepBush(RandomEdits edits) {
        List<Node> tips = new ArrayList<>(List.of(edits.create(null)));
        for (int depth = 0; depth < 31; depth++) {
            tips.set(0, edits.create(tips.get(0)));
        }
        for (int i = 0; i < 350; i++) {
            tips.add(edits.create(tips.get(tips.size() - 1 - edits.random.nextInt(Math.min(tips.size(), 30)))));
        }
    }

    private static List<Node> buildThreeWideLevels(RandomEdits edits) {
        List<Node> roots = new ArrayList<>();
        List<Node> children = new ArrayList<>();
        for (int i = 0; i < WIDE; i++) {
            roots.add(edits.create(null));
        }
        for (int i = 0; i < WIDE; i++) {
            children.add(edits.create(roots.get(edits.random.nextInt(WIDE))));
        }
        for (int i = 0; i < WIDE; i++) {
            edits.create(children.get(edits.random.nextInt(WIDE)));
        }
        for (int i = 0; i < WIDE; i++) {
            if (i % 4 != 0) {
                edits.toggleRenderPose(roots.get(i));
            }
        }
        for (int i = 0; i < 40; i++) {
            edits.toggleRenderPose(edits.pick());
            edits.compute(edits.pick());
        }
        return roots;
    }

    private static void releaseAndReuseChunks(ModelRun run) {
        Node top = run.edits.create(null);
        Node bottom = top;
        for (int depth = 0; depth < 130; depth++) {
            bottom = run.edits.create(bottom);
            run.edits.world.add(bottom.id, APART);
            run.edits.world.setPartition(bottom.id, APART, depth);
        }
        run.passAndCompare();
        Chunk deepest = run.edits.world.chunkOf(bottom.id);
        run.edits.destroy(top);
        run.passAndCompare();
        assertThat(deepest.isInWorld()).isFalse();
    }

    private static List<Chunk> chunksOf(RandomEdits edits) {
        List<Chunk> chunks = new ArrayList<>();
        edits.world.query().all(LocalTransform.TYPE).build().forEach((chunk, rows) -> chunks.add(chunk));
        return chunks;
    }
}
