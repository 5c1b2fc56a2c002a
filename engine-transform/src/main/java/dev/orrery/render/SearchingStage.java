package dev.orrery.render;

import dev.orrery.ecs.Chunk;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.render.internal.index.Pool;
import dev.orrery.render.internal.index.Sighting;
import dev.orrery.render.internal.index.SpatialIndex;
import java.util.ArrayList;

/** A stage that searches the index for any number of cameras at once, in two steps. */
abstract class SearchingStage extends Stage {
    // How many boxes are tested, or found entities listed, in the time of one of a stage's rows.
    private static final int TESTS_IN_A_ROW = 8;
    private static final int LISTED_IN_A_ROW = 8;

    private static final int BLOCKS_IN_A_BATCH = 8;

    final SpatialIndex index;

    private final JobOptions testing;
    private final JobOptions gathering;
    private final ArrayList<Sighting> searches = new ArrayList<>();
    private final Parts<Sighting> blocks = new Parts<>();
    private final Pool<float[]> scratch = new Pool<>(Chunk.maxRows(), float[]::new);
    private final Parts.Task<Sighting> testTask = this::test;
    private final Parts.Task<Sighting> gatherTask = Sighting::gather;
    private final Range test = (from, to) -> blocks.run(from, to, testTask);
    private final Range gather = (from, to) -> blocks.run(from, to, gatherTask);

    SearchingStage(String name, SpatialIndex index) {
        super(RenderState.jobsNamed(name));
        this.index = index;
        testing = RenderState.jobsNamed(name + " test").withBatchSize(BLOCKS_IN_A_BATCH);
        gathering = RenderState.jobsNamed(name + " gather").withBatchSize(BLOCKS_IN_A_BATCH);
    }

    /** Begins a search, which the next two steps carry out. */
    final void search(Sighting sighting) {
        sighting.begin(index);
        searches.add(sighting);
    }

    /** The first step's last act. */
    final void shareTests() {
        long candidates = 0;
        for (int i = 0; i < searches.size(); i++) {
            Sighting sighting = searches.get(i);
            blocks.add(sighting, sighting.blockCount());
            scratch.reserve(sighting.longestBlock());
            candidates += sighting.candidateCount();
        }
        share(testing, blocks.total(), candidates / TESTS_IN_A_ROW, test);
    }

    /** The second step. */
    final void shareGathering() {
        blocks.clear();
        long found = 0;
        for (int i = 0; i < searches.size(); i++) {
            Sighting sighting = searches.get(i);
            sighting.tally();
            blocks.add(sighting, sighting.blockCount());
            found += sighting.count();
        }
        share(gathering, blocks.total(), found / LISTED_IN_A_ROW, gather);
    }

    /** Lets go of the last run's cameras, whether or not it succeeded. */
    void forgetCameras() {
        searches.clear();
        blocks.clear();
    }

    void trim() {
        forgetCameras();
        scratch.trim();
    }

    private void test(Sighting sighting, int from, int to) {
        float[] sums = scratch.take();
        sighting.test(from, to, sums);
        scratch.give(sums);
    }
}
