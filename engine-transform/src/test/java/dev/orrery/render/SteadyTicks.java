package dev.orrery.render;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.LocalTransform;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/** Ticks the whole chain with moving bodies and cameras, and prints the bytes that all its threads allocated. */
final class SteadyTicks {
    private static final int WINDOW = 24;

    private static final ComponentType<FloatColumn> TINT = ComponentType.floats("Tint", 1);

    private final Studio studio = new Studio();
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final long second = studio.cameras.create();
    private final Matrix4f projection = new Matrix4f();
    private final Matrix4x3f view = new Matrix4x3f();
    private final Vector3f eye = new Vector3f();
    private final float[] uniform = new float[16];
    private final long still = studio.cameras.create();
    private final ChangedRanges ranges = new ChangedRanges(0);
    private final long[] boxes;
    private final long[] bullets;
    private int steps;
    private int ticks;
    private long drawn;

    private SteadyTicks(int size) {
        boxes = studio.boxes(size, 0, 0, -50);
        for (int i = 0; i < size; i++) {
            studio.renderables.setMesh(boxes[i], i);
            if (i % 2 == 0) {
                studio.world.add(boxes[i], Interpolated.TYPE);
            }
        }
        studio.childBox(boxes[0]);
        studio.world.add(boxes[1], TINT);
        studio.cameras.setBackToFront(studio.camera, true);
        studio.cameras.setDetailLevels(
                second, DetailLevels.builder().add(0, 9, 1).build(), 1);
        bullets = studio.boxes(10, 0, 0, 50);
        studio.builder
                .add(new PreviousMatrixSystem())
                .add(InstanceValueSystem.ofFloats(TINT, 1))
                .add(Studio.system(Phase.FIXED_UPDATE, SystemAccess.builder().write(LocalTransform.TYPE), c -> step()))
                .add(Studio.system(Phase.UPDATE, SystemAccess.builder().write(Cameras.TYPE), c -> aim()))
                .add(EngineSystem.of("Respawn", Phase.INPUT, SystemAccess.EXCLUSIVE, (c, dependency) -> {
                    respawn();
                    return dependency;
                }))
                .add(Studio.system(Phase.RENDER, SystemAccess.builder().read(DrawList.RESOURCE), c -> draw()));
    }

    private void step() {
        steps++;
        for (int i = 0; i < boxes.length; i += 2) {
            studio.transforms.setPosition(boxes[i], steps % 2, 0, -50);
        }
        studio.transforms.setPosition(studio.camera, 0, steps % 2, 0);
    }

    private void respawn() {
        studio.world.destroy(bullets[ticks % bullets.length]);
        bullets[ticks % bullets.length] = studio.box(1, 0, 0, 50);
        studio.renderables.teleport(boxes[0]);
        studio.world.setFloat(boxes[1], TINT, 0, ticks);
    }

    private void aim() {
        ticks++;
        studio.cameras.setPerspective(studio.camera, 1 + ticks % 2, 1, 1, 50, DepthRange.ONE_TO_ZERO);
        studio.cameras.setOrthographic(second, 9, 9, 0, 99, DepthRange.ZERO_TO_ONE);
        studio.cameras.setProjection(second, studio.cameras.projection(second, projection), DepthRange.ZERO_TO_ONE);
        studio.cameras.setView(second, view);
    }

    private void draw() {
        DrawList list = studio.list();
        list.view(view);
        list.projection(projection);
        list.cameraPosition(eye);
        list.viewProjection(uniform, 0);
        list.previousViewProjection(uniform, 0);
        list.previousMatrices();
        list.floats(TINT);
        studio.cameras.drawList(still).changes(ranges);
        drawn += list.matrices().remaining() / DrawList.INSTANCE_FLOATS;
    }

    private long allocatedInWindow(EngineLoop loop) {
        ThreadMXBean bean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        drawn = 0;
        long others = allocatedByWorkers(bean);
        long own = bean.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < WINDOW; i++) {
            loop.tick(Studio.TICK);
        }
        own = bean.getCurrentThreadAllocatedBytes() - own;
        return own + allocatedByWorkers(bean) - others;
    }

    @SuppressWarnings("deprecation") // Thread.threadId is newer than Java 17.
    private long allocatedByWorkers(ThreadMXBean bean) {
        return workers.stream()
                .mapToLong(thread -> bean.getThreadAllocatedBytes(thread.getId()))
                .sum();
    }

    private void report() {
        JobScheduler.Builder settings = JobScheduler.builder().workers(2).threadFactory(body -> {
            Thread thread = new Thread(body);
            workers.add(thread);
            return thread;
        });
        try (JobScheduler jobs = settings.build();
                EngineLoop loop = studio.builder.scheduler(jobs).build()) {
            // A thread allocates when it first meets a kind of job, and so does the JVM when it first links a call.
            // Those happen once, whereas garbage from a tick would be in every window.
            long least = Long.MAX_VALUE;
            for (int window = 0; window < 30 && least > 0; window++) {
                least = Math.min(least, allocatedInWindow(loop));
            }
            System.out.println(least + " bytes for " + drawn / WINDOW + " instances a tick");
        }
    }

    public static void main(String[] arguments) {
        new SteadyTicks(100).report();
        new SteadyTicks(10_000).report();
    }
}
