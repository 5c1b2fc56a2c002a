package dev.orrery.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stages together: their order, their jobs, their cost, and running them without a loop. */
class MotionTest {
    /** Too many to run inline. */
    private static final int MANY = 5000;

    private static long[] bodies(Rig rig, int count) {
        long[] bodies = new long[count];
        Arrays.setAll(bodies, i -> rig.world.create(i % 3 == 0 ? Smoothed.TYPE : Interpolated.TYPE));
        Arrays.stream(bodies).forEach(body -> rig.transforms.setPosition(body, 0, 0, 0));
        return bodies;
    }

    private static Set<String> trace(Rig rig) {
        Set<String> ran = ConcurrentHashMap.newKeySet();
        rig.loop
                .scheduler()
                .setTracer((name, category, start, end, batches, longest) -> ran.add(category + "/" + name));
        return ran;
    }

    @Test
    void theInstalledSystemsHaveOneOrder() {
        try (Rig rig = new Rig()) {
            assertThat(rig.loop.schedule().ambiguities()).isEmpty();
            assertThat(rig.loop.schedule().systems(Phase.PRE_RENDER)).hasSize(4).endsWith(rig.motion.interpolation());
            assertThat(rig.loop.schedule().systems(Phase.FIXED_UPDATE))
                    .element(1)
                    .isSameAs(rig.motion.beforeStep());
            assertThat(rig.loop.schedule().systems(Phase.FIXED_UPDATE))
                    .hasSize(4)
                    .endsWith(rig.motion.afterStep());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoopWithInterpolationAloneBlendsAlsoIfAStepTakesItsOwnSnapshots(boolean own) {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long body = world.create(Smoothed.TYPE);
        transforms.setPosition(body, 0, 0, 0);
        EngineSystem walk = EngineSystem.of("Walk", Phase.FIXED_UPDATE, SystemAccess.EXCLUSIVE, (context, done) -> {
            if (own) {
                PoseSnapshotSystem.beforeStep().record(world);
            }
            transforms.setPosition(body, (float) context.time().stepCount(), 0, 0);
            if (own) {
                PoseSnapshotSystem.afterStep().record(world);
            }
            return done;
        });
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(0).fixedRate(50);
        try (EngineLoop loop =
                builder.add(walk).add(new PhysicsInterpolationSystem()).build()) {
            loop.tick(45_000_000);
        }
        assertThat(transforms.renderMatrix(body, new Matrix4x3f()).m30()).isEqualTo(1.25f);
        assertThat(transforms.worldMatrix(body, new Matrix4x3f()).m30()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoopWithInterpolationAloneFadesCorrectionsOnceAlsoIfASystemDoesThatItself(boolean own) {
        World world = new World();
        long body = world.create(Smoothed.TYPE);
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(0);
        builder.add(EngineSystem.of("Other", Phase.UPDATE, SystemAccess.EXCLUSIVE, (context, done) -> {
            if (own) {
                new PredictionSmoothingSystem().advance(world, context.time().deltaSeconds());
            }
            return done;
        }));
        try (EngineLoop loop = builder.add(new PhysicsInterpolationSystem()).build()) {
            loop.tick(0);
            Smoothed.correct(world, body, new Vector3f(1, 0, 0), new Quaternionf());
            loop.tick(100_000_000);
        }
        assertThat(Transforms.of(world).renderMatrix(body, new Matrix4x3f()).m30())
                .isCloseTo(0.5f, within(1e-6f));
    }

    @Test
    void aRenderPoseThatASystemWritesBesideInterpolationIsDrawnInTheSameTick() {
        World world = new World();
        long shaken = world.create(RenderTransform.POSE);
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(0);
        Motion.install(builder);
        SystemAccess access = SystemAccess.builder().write(RenderTransform.POSE).build();
        builder.add(EngineSystem.of("Shake", Phase.PRE_RENDER, access, (context, done) -> {
            world.write(shaken, RenderTransform.POSE).setPosition(world.rowOf(shaken), 3, 0, 0);
            return done;
        }));
        try (EngineLoop loop = builder.build()) {
            loop.tick(0);
            assertThat(loop.schedule().ambiguities()).isEmpty();
        }
        assertThat(Transforms.of(world).renderMatrix(shaken, new Matrix4x3f()).m30())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, MANY})
    void eachStageShowsInTheTraceUnderItsCategory(int count) {
        try (Rig rig = new Rig(1)) {
            rig.walk(bodies(rig, count)[0]);
            Set<String> ran = trace(rig);
            rig.tick(1.5);

            assertThat(ran)
                    .contains(
                            "snapshot/snapshot before step",
                            "snapshot/snapshot after step",
                            "interpolation/prediction smoothing",
                            "interpolation/blend poses",
                            "interpolation/interpolation");
        }
    }

    @Test
    void aSmallWorldStaysOnTheTickingThread() {
        try (Rig rig = new Rig(1)) {
            rig.walk(bodies(rig, 100)[0]);
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            rig.loop
                    .scheduler()
                    .setTracer((name, category, start, end, batches, longest) -> threads.add(Thread.currentThread()));
            for (int i = 0; i < 200; i++) {
                rig.tick(0.7);
            }
            assertThat(threads).containsExactly(Thread.currentThread());
        }
    }

    @Test
    void onlyMovingBodiesAreComputedAndOnceAllRestNoJobRuns() {
        try (Rig rig = new Rig(1)) {
            long[] bodies = bodies(rig, MANY);
            rig.walk(bodies[77]);
            rig.tick(1.5);
            rig.tick(1);
            assertThat(rig.motion.interpolation().resolvedCount()).isEqualTo(1);

            rig.inStep = context -> {};
            rig.tick(1);
            Set<String> ran = trace(rig);
            rig.tick(1.25);
            assertThat(ran).isEmpty();
        }
    }

    @Test
    void anyPatternOfMovingRowsIsBlendedRight() {
        try (Rig rig = new Rig(1)) {
            long[] bodies = bodies(rig, MANY);
            float[] previous = new float[MANY];
            float[] current = new float[MANY];
            Random random = new Random(3);
            double[] shares = {1, 0.5, 0.99, 1, 0.01, 0, 0.9};
            rig.inStep = context -> {
                System.arraycopy(current, 0, previous, 0, MANY);
                for (int i = 0; i < MANY; i++) {
                    if (random.nextDouble() < shares[(int) context.time().stepCount() % shares.length]) {
                        current[i] = random.nextFloat();
                        rig.transforms.setPosition(bodies[i], current[i], 0, 0);
                    }
                }
            };
            Matrix4x3f matrix = new Matrix4x3f();
            for (int tick = 0; tick < 20; tick++) {
                rig.tick(tick % 7 == 6 ? 2.3 : 0.45);
                float alpha = rig.loop.time().alpha();
                double worst = 0;
                for (int i = 0; i < MANY; i++) {
                    float expected = previous[i] + (current[i] - previous[i]) * alpha;
                    worst = Math.max(
                            worst,
                            Math.abs(rig.transforms
                                            .renderMatrix(bodies[i], matrix)
                                            .m30()
                                    - expected));
                }
                assertThat(worst).as("tick %d", tick).isLessThan(1e-6);
            }
        }
    }

    @Test
    void renderMatricesHaveTheSameBitsForAnyNumberOfWorkers() {
        List<Matrix4x3f> alone = playScene(0);

        assertThat(playScene(1)).isEqualTo(alone);
        assertThat(playScene(7)).isEqualTo(alone);
    }

    private static List<Matrix4x3f> playScene(int workers) {
        try (Rig rig = new Rig(workers)) {
            long[] bodies = bodies(rig, MANY);
            Random random = new Random(9);
            for (int i = MANY / 2; i < MANY; i++) {
                rig.hierarchy.setParent(bodies[i], bodies[random.nextInt(i)]);
            }
            PoseWriteBack writeBack = new PoseWriteBack(rig.world);
            float[] poses = new float[MANY * PoseWriteBack.FLOATS];
            rig.inStep = context -> {
                for (int i = 0; i < poses.length; i++) {
                    poses[i] = random.nextFloat();
                }
                writeBack.write(bodies, poses, MANY - random.nextInt(1000), context.jobs());
            };
            rig.inUpdate = context -> {
                for (int i = 0; i < 50; i++) {
                    long smoothed = bodies[3 * random.nextInt(MANY / 3)];
                    Smoothed.correct(rig.world, smoothed, new Vector3f(random.nextFloat()), Rig.aboutZ(i));
                    Interpolated.teleport(rig.world, bodies[random.nextInt(MANY)]);
                }
            };
            for (int tick = 0; tick < 8; tick++) {
                rig.tick(0.55);
            }
            return Arrays.stream(bodies).mapToObj(rig::drawn).toList();
        }
    }

    @ParameterizedTest
    @CsvSource({"30, 0", "2100, 0", "2100, 1"})
    void aSteadyTickAllocatesNothingOnAnyThread(int count, int workers) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long newest = Arrays.stream(threads.getAllThreadIds()).max().orElseThrow();
        try (Rig rig = new Rig(workers)) {
            long[] started = Arrays.stream(threads.getAllThreadIds())
                    .filter(id -> id > newest)
                    .toArray();
            long[] bodies = bodies(rig, count);
            rig.hierarchy.setParent(bodies[1], bodies[2]);
            PoseWriteBack writeBack = new PoseWriteBack(rig.world);
            float[] poses = new float[count * PoseWriteBack.FLOATS];
            Vector3f position = new Vector3f();
            Quaternionf rotation = new Quaternionf();
            rig.inStep = context -> {
                for (int i = 0; i < poses.length; i++) {
                    poses[i] = 0.1f * (float) (1 + (i + context.time().stepCount()) % 5);
                }
                writeBack.write(bodies, poses, count, context.jobs());
            };
            rig.inUpdate = context -> Smoothed.correct(rig.world, bodies[0], position, rotation);

            long least = Long.MAX_VALUE;
            // The JVM itself allocates now and then while it links and compiles, but not in every round.
            for (int round = 0; round < 6; round++) {
                long byWorkers =
                        Arrays.stream(threads.getThreadAllocatedBytes(started)).sum();
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int tick = 0; tick < 20; tick++) {
                    rig.tick(0.4);
                }
                long here = threads.getCurrentThreadAllocatedBytes() - before;
                byWorkers =
                        Arrays.stream(threads.getThreadAllocatedBytes(started)).sum() - byWorkers;
                least = Math.min(least, here + byWorkers);
            }
            assertThat(rig.motion.interpolation().resolvedCount()).isEqualTo(count);
            assertThat(started).hasSizeGreaterThanOrEqualTo(workers);
            assertThat(least).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyStageRunsWithoutALoop(boolean scheduled) {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long body = world.create(Smoothed.TYPE);
        transforms.setPosition(body, 10, 0, 0);
        Runnable step = () -> transforms.setPosition(body, 14, 0, 0);
        Runnable correction = () -> Smoothed.correct(world, body, new Vector3f(14, 1, 0), new Quaternionf());

        if (scheduled) {
            try (JobScheduler jobs = JobScheduler.create(1)) {
                JobHandle last = PoseSnapshotSystem.beforeStep().schedule(world, jobs, JobHandle.DONE);
                last = PoseSnapshotSystem.afterStep().schedule(world, jobs, jobs.schedule(step::run, last));
                last = new PredictionSmoothingSystem().schedule(world, 0.1, jobs, jobs.schedule(correction::run, last));
                last = new TransformSystem().schedule(world, jobs, last);
                new PhysicsInterpolationSystem()
                        .schedule(world, 0.25f, jobs, last)
                        .complete();
            }
        } else {
            PoseSnapshotSystem.beforeStep().record(world);
            step.run();
            PoseSnapshotSystem.afterStep().record(world);
            correction.run();
            new PredictionSmoothingSystem().advance(world, 0.1);
            new TransformSystem().resolve(world);
            new PhysicsInterpolationSystem().resolve(world, 0.25f);
        }

        Matrix4x3f drawn = transforms.renderMatrix(body, new Matrix4x3f());
        assertThat(drawn.m30()).isEqualTo(11);
        assertThat(drawn.m31()).isCloseTo(0.5f, within(1e-6f));
    }

    @ParameterizedTest
    @ValueSource(floats = {-0.1f, Float.POSITIVE_INFINITY, Float.NaN})
    void aBadAlphaOrTimeIsRefused(float value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new PhysicsInterpolationSystem().resolve(new World(), value))
                .withMessageContaining("from 0 to 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new PredictionSmoothingSystem().advance(new World(), value))
                .withMessageContaining("not negative");
    }
}
