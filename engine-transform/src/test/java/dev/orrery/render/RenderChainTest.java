package dev.orrery.render;

import static dev.orrery.render.Studio.TICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemFailedException;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.RenderTransform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;

class RenderChainTest {
    private final Studio studio = new Studio();
    private final RenderChain chain = studio.chain;
    private final List<Stretch> trace = new CopyOnWriteArrayList<>();

    private record Stretch(String name, String category, long start, long end, Thread thread) {}

    private EngineLoop tracedLoop() {
        EngineLoop loop = studio.builder.workers(2).build();
        loop.scheduler()
                .setTracer((name, category, start, end, batches, longest) ->
                        trace.add(new Stretch(name, category, start, end, Thread.currentThread())));
        return loop;
    }

    private void moveInEachStep(long... bodies) {
        AtomicInteger steps = new AtomicInteger();
        for (long body : bodies) {
            studio.world.add(body, Interpolated.TYPE);
        }
        studio.builder.add(Studio.system(
                Phase.FIXED_UPDATE, SystemAccess.builder().write(LocalTransform.TYPE), c -> {
                    int x = steps.incrementAndGet();
                    for (long body : bodies) {
                        studio.transforms.setPosition(body, x, 0, -50);
                    }
                }));
    }

    @Test
    void oneCallInstallsEveryStageInOrderWithNoAmbiguousPair() {
        try (EngineLoop loop = studio.builder.workers(0).build()) {
            List<EngineSystem> installed = new ArrayList<>(loop.schedule().systems(Phase.FIXED_UPDATE));
            installed.addAll(loop.schedule().systems(Phase.PRE_RENDER));

            assertThat(installed).hasSize(10).containsSubsequence(chain.systems());
            assertThat(loop.schedule().ambiguities()).isEmpty();
        }
    }

    @Test
    void anInterpolatedBodyAndItsChildAreDrawnBetweenSteps() {
        long body = studio.box(0, 0, 0, -50);
        studio.childBox(body);
        moveInEachStep(body);
        try (EngineLoop loop = studio.builder.workers(0).build()) {
            loop.tick(6 * TICK);
            loop.tick(TICK);

            assertThat(studio.list().matrices().get(9)).isCloseTo(2.5f, within(1e-5f));
            assertThat(studio.list().matrices().get(21)).isCloseTo(2.5f, within(1e-5f));
        }
    }

    @Test
    void eachStageOfALargeWorldRunsAsParallelJobsAfterTheOneBeforeUnderItsCategory() {
        moveInEachStep(studio.boxes(20_000, 0, 0, -50));
        try (EngineLoop loop = tracedLoop()) {
            loop.tick(4 * TICK);
            trace.clear();
            loop.tick(3 * TICK);
        }

        List<List<Stretch>> stages = new ArrayList<>();
        for (String category : List.of("transform", "interpolation")) {
            stages.add(trace.stream().filter(s -> s.category.equals(category)).toList());
        }
        for (String name :
                List.of("bounds chunks", "culling test", "culling gather", "instances sort", "instances fill")) {
            stages.add(trace.stream().filter(s -> s.name.equals(name)).toList());
        }
        assertThat(stages).noneMatch(List::isEmpty);
        for (int i = 1; i < stages.size(); i++) {
            long ended = stages.get(i - 1).stream()
                    .max(Comparator.comparingLong(Stretch::end))
                    .orElseThrow()
                    .end;
            assertThat(stages.get(i)).allMatch(stretch -> stretch.start >= ended);
        }
        assertThat(trace).allMatch(s -> s.category.equals("render") == s.name.matches("(bounds|culling|instances).*"));
    }

    @Test
    void aSmallWorldRunsOnTheTickingThread() {
        studio.boxes(2000, 0, 0, -50);
        try (EngineLoop loop = tracedLoop()) {
            loop.tick(TICK);
        }

        assertThat(trace).allMatch(stretch -> stretch.thread == Thread.currentThread());
        assertThat(trace)
                .filteredOn(stretch -> stretch.category.equals("render"))
                .extracting(Stretch::name)
                .containsExactly("bounds", "culling", "instances");
        assertThat(studio.list().instanceCount()).isEqualTo(2000);
    }

    @Test
    void aStaticSceneUnderAStillCameraRunsNoJob() {
        studio.boxes(5000, 0, 0, -100);
        try (EngineLoop loop = tracedLoop()) {
            loop.tick(TICK);
            loop.tick(TICK);
            long version = studio.list().version();
            trace.clear();
            loop.tick(TICK);

            assertThat(trace).isEmpty();
            assertThat(studio.list().version()).isEqualTo(version);
            assertThat(studio.list().instanceCount()).isEqualTo(5000);
            assertThat(chain.bounds().resolvedCount()).isZero();
            assertThat(chain.culling().testedCount()).isZero();
        }
    }

    @Test
    void aFollowingCameraRunsBetweenInterpolationAndCullingByItsAccessAlone() {
        long body = studio.box(0, 0, 0, -50);
        moveInEachStep(body);
        SystemAccess.Builder access =
                SystemAccess.builder().read(RenderTransform.TYPE).write(Cameras.TYPE);
        studio.builder.add(Studio.system(Phase.PRE_RENDER, access, context -> {
            Matrix4x3f behind = studio.transforms.renderMatrix(body, new Matrix4x3f());
            studio.cameras.setView(studio.camera, behind.translate(0, 0, 5).invert());
        }));
        try (EngineLoop loop = studio.builder.workers(1).build()) {
            assertThat(loop.schedule().ambiguities()).isEmpty();
            for (int tick = 0; tick < 20; tick++) {
                loop.tick(7_000_000);
                assertThat(studio.list().distance(0)).isEqualTo(5);
            }
        }
    }

    @Test
    void aSystemBetweenCullingAndInstancesChangesMeshesInTheSameTick() {
        long box = studio.box(0, 0, 0, -50);
        AtomicInteger threshold = new AtomicInteger(60);
        SystemAccess.Builder access = SystemAccess.builder()
                .read(Visibility.RESOURCE, WorldBounds.TYPE)
                .write(Renderable.TYPE);
        EngineSystem detail = Studio.system(Phase.PRE_RENDER, access, context -> {
            Visibility seen = studio.cameras.visibility(studio.camera);
            if (seen.contains(box) && seen.distance(box) > threshold.get()) {
                studio.renderables.setMesh(box, 1);
            }
        });
        studio.builder.add(detail).order(chain.culling(), detail).order(detail, chain.instances());
        try (EngineLoop loop = studio.builder.workers(1).build()) {
            assertThat(loop.schedule().ambiguities()).isEmpty();
            loop.tick(TICK);
            assertThat(studio.list().batchMesh(0)).isZero();

            threshold.set(40);
            loop.tick(TICK);
            assertThat(studio.list().batchMesh(0)).isOne();
        }
    }

    @Test
    void aTickThatFailsBetweenTheStagesLosesNoChange() {
        long moved = studio.boxes(3000, 0, 0, 50)[0];
        AtomicBoolean failing = new AtomicBoolean();
        EngineSystem faulty = Studio.system(
                Phase.PRE_RENDER,
                SystemAccess.builder(),
                context -> context.jobs().schedule(() -> assertThat(failing).isFalse()));
        studio.builder.add(faulty).order(chain.culling(), faulty).order(faulty, chain.instances());
        try (EngineLoop loop = studio.builder.workers(1).build()) {
            loop.tick(TICK);
            studio.transforms.setPosition(moved, 0, 0, -50);
            failing.set(true);
            assertThatThrownBy(() -> loop.tick(TICK)).isInstanceOf(SystemFailedException.class);

            failing.set(false);
            loop.tick(TICK);
            assertThat(Studio.entities(studio.list())).containsExactly(moved);
        }
    }

    @Test
    void readingADrawListWithoutDeclaringItIsRefused() {
        studio.builder.add(Studio.system(Phase.RENDER, SystemAccess.builder(), context -> studio.list()));
        try (EngineLoop loop = studio.builder.workers(0).build()) {
            assertThatThrownBy(() -> loop.tick(TICK))
                    .rootCause()
                    .hasMessageContaining("read DrawList but does not declare it");
        }
    }

    @Test
    void theStagesChainByHandlesWithoutALoop() {
        studio.boxes(5000, 0, 0, -50);
        studio.boxes(5000, 0, 0, 50);
        World world = studio.world;
        try (JobScheduler jobs = JobScheduler.create(2)) {
            JobHandle handle = chain.transform().schedule(world, jobs, JobHandle.DONE);
            handle = chain.bounds().schedule(world, jobs, handle);
            handle = chain.culling().schedule(world, jobs, handle);
            chain.instances().schedule(world, jobs, handle).complete();
        }

        assertThat(studio.list().instanceCount()).isEqualTo(5000);
    }
}
