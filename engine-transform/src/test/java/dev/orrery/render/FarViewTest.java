package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.lang.management.ManagementFactory;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a camera sees from a turning ship that is far out. */
class FarViewTest {
    private static final long TICK = 7_000_000;

    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final LargeWorld large = LargeWorld.of(world);
    private final long ship = world.create(Interpolated.TYPE);
    private final long camera = Cameras.of(world).create();
    private int shifts;

    private EngineLoop fly(double start, double metresPerStep) {
        Hierarchy.of(world).setParent(camera, ship);
        transforms.setPosition(camera, 1, 2, 3);
        Cameras.of(world).setPerspective(camera, 1, 1, 0.05f, Float.POSITIVE_INFINITY, DepthRange.ONE_TO_ZERO);
        for (float z : new float[] {-0.3f, 0.3f, 50}) {
            long part = transforms.create(camera);
            transforms.setPosition(part, 0, 0, z);
            transforms.setScale(part, 0.1f, 0.1f, 0.1f);
            Renderables.of(world).add(part, 0);
        }
        large.setAnchor(ship, start, -start, 0);
        large.follow(camera);
        large.onOriginShift(shift -> shifts++);
        Quaternionf turn = new Quaternionf();
        SystemAccess access = SystemAccess.builder().write(LocalTransform.TYPE).build();
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(0).fixedRate(50);
        builder.add(EngineSystem.of("Fly", Phase.FIXED_UPDATE, access, (context, done) -> {
            float step = (float) context.time().stepCount();
            large.setAnchor(ship, start + metresPerStep * step, -start, 0);
            transforms.setRotation(ship, turn.rotationXYZ(0.01f * step, 0.02f * step, 0));
            return done;
        }));
        RenderChain.install(builder);
        return builder.build();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e7, 4.5e12})
    void aChildJustAheadIsRightToAMillimetreAndNothingBehindIsVisible(double start) {
        try (EngineLoop loop = fly(start, 0.4)) {
            for (int tick = 0; tick < 9000; tick++) {
                loop.tick(TICK);
                DrawList list = Cameras.of(world).drawList(camera);
                assertThat(list.instanceCount()).isEqualTo(1);
                Vector3f at = new Vector3f(
                        list.matrices().get(9),
                        list.matrices().get(10),
                        list.matrices().get(11));
                assertThat(list.view(new Matrix4x3f()).transformPosition(at).distance(0, 0, -0.3f))
                        .isLessThan(0.001f);
            }
        }
        assertThat(shifts).isEqualTo(2);
    }

    @Test
    void ticksAllocateNothingThoughTheOriginKeepsJumping() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (EngineLoop loop = fly(4.5e12, 400)) {
            // The first ticks grow buffers, and the JVM allocates as it compiles. Garbage would show in every window.
            long least = Long.MAX_VALUE;
            for (int window = 0; window < 20; window++) {
                shifts = 0;
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int tick = 0; tick < 30; tick++) {
                    loop.tick(TICK);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
                assertThat(shifts).isGreaterThan(1);
            }
            assertThat(least).isZero();
        }
    }
}
