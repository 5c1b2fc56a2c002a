package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemFailedException;
import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.kernel.MatrixRows;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.kernel.VectorKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassTest extends SceneFixture {
    private static final SystemAccess MOVES =
            SystemAccess.builder().write(LocalTransform.TYPE).build();

    private EngineLoop loop(EngineSystem... systems) {
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(1);
        for (EngineSystem system : systems) {
            builder.add(system);
        }
        return builder.build();
    }

    @Test
    void anUnlinkedChildFallsBackToItsLocalPose() {
        long child = child(root(10), 1);
        resolve();
        assertThat(x(child)).isEqualTo(11);
        hierarchy.setParent(child, Entity.NONE);
        assertThat(resolve()).isEqualTo(1);
        assertThat(x(child)).isEqualTo(1);
    }

    @Test
    void movingAChildBetweenParentsUpdatesItsWorldMatrix() {
        long near = root(10);
        long far = root(100);
        for (int i = 0; i < 3; i++) {
            child(near, i);
            child(far, i);
        }
        long moved = hierarchy.child(near, 1);
        resolve();
        hierarchy.setParent(moved, far);
        assertThat(resolve()).isEqualTo(1);
        assertThat(x(moved)).isEqualTo(101);
    }

    @Test
    void movingARootComputesItsSubtreeOnceAndTheNextPassNothing() {
        long root = root(0);
        for (int branch = 0; branch < 3; branch++) {
            child(child(child(root, 1), 1), 1);
        }
        chain(4);
        resolve();
        transforms.setPosition(root, 1, 0, 0);
        assertThat(resolve()).isEqualTo(10);
        assertThat(resolve()).isZero();
    }

    @Test
    void aChainWithEveryNodeWrittenComputesEachOnce() {
        long[] chain = chain(2500);
        resolve();
        for (long entity : chain) {
            transforms.setPosition(entity, 2, 0, 0);
        }
        assertThat(resolve()).isEqualTo(2500);
        assertThat(x(chain[2499])).isEqualTo(5000);
    }

    @Test
    void readingReorderingAndOtherComponentsMakeNothingOutOfDate() {
        long parent = root(1);
        long first = child(parent, 1);
        child(parent, 2);
        resolve();
        transforms.position(first, new Vector3f());
        world.write(first, LocalTransform.TYPE);
        hierarchy.setParent(first, parent, 1);
        world.add(parent, ComponentType.tag("Selected"));
        assertThat(resolve()).isZero();
    }

    @Test
    void aReaderOfWorldMatricesSeesJustTheRowsThatWereComputed() {
        long[] chain = chain(3);
        chain(3);
        resolve();
        Query changes = world.query().changed(WorldTransform.TYPE).build();
        changes.forEach((chunk, rows) -> {});
        transforms.setPosition(chain[1], 5, 0, 0);
        resolve();
        List<Long> seen = new ArrayList<>();
        changes.forEach((chunk, rows) -> {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                seen.add(chunk.entity(row));
            }
        });
        assertThat(seen).containsExactlyInAnyOrder(chain[1], chain[2]);
    }

    @Test
    void aWriteAfterThePassIsPickedUpByTheNextOne() {
        long entity = root(1);
        EngineSystem late = system(Phase.RENDER, MOVES, context -> transforms.setPosition(entity, 7, 0, 0));
        try (EngineLoop loop = loop(pass, late)) {
            loop.tick(1);
            assertThat(x(entity)).isEqualTo(1);
            loop.tick(1);
            assertThat(x(entity)).isEqualTo(7);
        }
    }

    @Test
    void aSecondPassInAnotherPhaseComputesOnlyWhatTheFirstLeft() {
        long[] early = chain(3);
        long[] late = chain(2);
        resolve();
        TransformSystem first = new TransformSystem(Phase.ANIMATION);
        try (EngineLoop loop = loop(
                system(Phase.UPDATE, MOVES, context -> transforms.setPosition(early[0], 5, 0, 0)),
                first,
                system(Phase.LATE_UPDATE, MOVES, context -> transforms.setPosition(late[0], 5, 0, 0)),
                pass)) {
            loop.tick(1);
        }
        assertThat(pass.phase()).isEqualTo(Phase.PRE_RENDER);
        assertThat(first.resolvedCount()).isEqualTo(3);
        assertThat(pass.resolvedCount()).isEqualTo(2);
    }

    @Test
    void oneSystemServesManyWorlds() {
        World other = new World();
        long entity = Transforms.of(other).create();
        chain(3);
        assertThat(resolve()).isEqualTo(3);
        pass.resolve(other);
        assertThat(pass.resolvedCount()).isEqualTo(1);
        Transforms.of(other).setScale(entity, 2, 2, 2);
        assertThat(resolve()).isZero();
    }

    @Test
    void aScheduledPassSeesWhatItsDependencyWrote() {
        long[] chain = chain(2);
        resolve();
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle writer = jobs.schedule(() -> transforms.setPosition(chain[0], 5, 0, 0));
            pass.schedule(world, jobs, writer).complete();
        }
        assertThat(x(chain[1])).isEqualTo(6);
    }

    @Test
    void aScheduledPassWhoseDependencyMovesASubtreeIsRefusedAndLosesNothing() {
        long[] moved = chain(2);
        long[] target = chain(3);
        resolve();
        try (JobScheduler jobs = JobScheduler.create(0)) {
            JobHandle editor = jobs.schedule(() -> {
                hierarchy.setParent(moved[0], target[2]);
                transforms.setPosition(target[0], 10, 0, 0);
            });
            assertThatThrownBy(pass.schedule(world, jobs, editor)::complete)
                    .hasMessageContaining("Finish changing structure before");
            pass.schedule(world, jobs, JobHandle.DONE).complete();
        }
        assertThat(x(moved[1])).isEqualTo(14);
    }

    @Test
    void aParallelPassMayBeResolvedInsideAJob() {
        long last = oneWideTree();
        try (JobScheduler jobs = JobScheduler.create(1)) {
            jobs.schedule(() -> pass.resolve(world, jobs)).complete();
        }
        assertThat(x(last)).isEqualTo(3);
    }

    private long oneWideTree() {
        long root = root(1);
        long last = root;
        for (int i = 0; i < 4 * Chunk.maxRows(); i++) {
            last = child(child(root, 1), 1);
        }
        return last;
    }

    private static List<String> trace(EngineLoop loop) {
        List<String> stretches = new CopyOnWriteArrayList<>();
        loop.scheduler()
                .setTracer((name, category, start, end, batches, longest) -> stretches.add(category + ": " + name));
        loop.tick(1);
        return stretches;
    }

    @Test
    void theWideLevelsOfOneTreeAreJobsNamedByDepthAndItsRootRunsInline() {
        oneWideTree();
        try (EngineLoop loop = loop(pass)) {
            assertThat(trace(loop))
                    .containsOnly(
                            "transform: transform", "transform: transform depth 1", "transform: transform depth 2");
        }
    }

    @Test
    void manySmallLevelsRunInOneJob() {
        chain(3000);
        try (EngineLoop loop = loop(pass)) {
            assertThat(trace(loop)).containsExactly("transform: transform");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdlePassRunsAtMostOneJob(boolean behindAWriter) {
        oneWideTree();
        resolve();
        EngineSystem writer = system(Phase.PRE_RENDER, MOVES, context -> {
            if (behindAWriter) {
                context.jobs().schedule(() -> {});
            }
        });
        try (EngineLoop loop = loop(writer, pass)) {
            assertThat(trace(loop))
                    .filteredOn(stretch -> stretch.startsWith("transform"))
                    .hasSizeLessThanOrEqualTo(behindAWriter ? 1 : 0);
        }
        assertThat(pass.resolvedCount()).isZero();
    }

    @Test
    void aSystemThatReadsWorldMatricesWaitsForThePass() {
        long last = oneWideTree();
        List<Float> seen = new ArrayList<>();
        SystemAccess reads = SystemAccess.builder().read(WorldTransform.TYPE).build();
        try (EngineLoop loop = loop(system(Phase.PRE_RENDER, reads, context -> seen.add(x(last))), pass)) {
            loop.tick(1);
        }
        assertThat(seen).containsExactly(3f);
    }

    @Test
    void onlyThePassMayWriteWorldMatrices() {
        long entity = root(0);
        assertThatThrownBy(() -> world.write(entity, WorldTransform.TYPE)).hasMessageContaining("WorldTransform");
        assertThatThrownBy(() -> world.remove(entity, WorldTransform.TYPE)).hasMessageContaining("WorldTransform");
        assertThatThrownBy(() -> world.add(entity, RenderTransform.TYPE)).hasMessageContaining("RenderTransform");
    }

    @Test
    void linkingDuringAPhaseIsRefusedAndChangesNothing() {
        long first = root(0);
        long second = root(0);
        try (EngineLoop loop = loop(system(Phase.UPDATE, MOVES, context -> hierarchy.setParent(second, first)))) {
            assertThatThrownBy(() -> loop.tick(1))
                    .isInstanceOf(SystemFailedException.class)
                    .hasMessageContaining("setParent");
        }
        assertThat(children(first)).isEmpty();
    }

    @Test
    void aFewScatteredWritesInALargeWorldStayOnTheTickingThread() {
        long last = oneWideTree();
        resolve();
        for (int i = 0; i < 4; i++) {
            transforms.setPosition(hierarchy.child(hierarchy.root(last), i * Chunk.maxRows()), 2, 0, 0);
        }
        try (EngineLoop loop = loop(pass)) {
            assertThat(trace(loop)).containsExactly("transform: transform");
        }
        assertThat(pass.resolvedCount()).isEqualTo(8);
    }

    @Test
    void thePassGivesTheChosenKernelRunsOfRowsAndComputesSingleRowsToo() {
        long root = root(1);
        long[] children = new long[200];
        outgrowSmallWorld();
        Arrays.setAll(children, i -> child(root, i));
        resolve();
        for (int i = 0; i < children.length; i++) {
            if (i != 1 && i != 4) {
                transforms.setPosition(children[i], -i, 0, 0);
            }
        }

        Kernel vector = VectorKernel.fastest();
        List<Integer> runs = new ArrayList<>();
        Passes.of(world)
                .transform()
                .stage(new Kernel() {
                    @Override
                    public void roots(float[] in, float[] out, int from, int to) {
                        throw new AssertionError("No root was written.");
                    }

                    @Override
                    public void children(
                            float[] in, ParentColumn links, MatrixRows[] above, float[] out, int from, int to) {
                        runs.add(to - from);
                        vector.children(in, links, above, out, from, to);
                    }
                })
                .run();

        assertThat(runs).containsExactly(2, 195);
        assertThat(Arrays.stream(children)).allMatch(child -> matrix(child).equals(fresh(child)));
    }
}
