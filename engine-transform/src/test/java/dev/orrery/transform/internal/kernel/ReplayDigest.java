package dev.orrery.transform.internal.kernel;

import dev.orrery.animation.*;
import dev.orrery.ecs.*;
import dev.orrery.loop.*;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.Motion;
import dev.orrery.transform.*;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/**
 * The program of {@code .ci/same-digest}: prints the digest after a replay with each kernel. Every step feeds the world
 * matrices back into the simulation. It lives here to hand the passes each kernel at once, and to count what that computes.
 */
public final class ReplayDigest {
    private static final ComponentType<DoubleColumn> SUMS = ComponentType.doubles("Sums", 12);

    private ReplayDigest() {}

    public static void main(String[] arguments) {
        for (Kernel kernel : new Kernel[] {ScalarKernel.INSTANCE, new VectorKernel(), new WideVectorKernel()}) {
            Counting counting = new Counting(kernel, new AtomicLong());
            ProvenKernel.INSTANCE.chosen = counting;
            long digest = play();
            if (counting.rows.get() == 0) {
                throw new AssertionError("The kernel did not run.");
            }
            System.out.printf(
                    "%016x %-8s %-16s %d matrices%n",
                    digest, System.getProperty("os.arch"), kernel.getClass().getSimpleName(), counting.rows.get());
        }
    }

    private static long play() {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long[] nodes = build(world);
        Matrix4x3f matrix = new Matrix4x3f();
        float[] floats = new float[12];
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(1).fixedRate(50);
        builder.add(new AnimationSystem(Phase.FIXED_UPDATE));
        builder.add(EngineSystem.of("Game", Phase.FIXED_UPDATE, SystemAccess.EXCLUSIVE, (context, dependency) -> {
            Random random = new Random(context.time().stepCount());
            for (long node : nodes) {
                transforms.worldMatrix(node, matrix).get(floats);
                for (int i = 0; i < floats.length; i++) {
                    world.setDouble(node, SUMS, i, world.getDouble(node, SUMS, i) + floats[i]);
                }
                transforms.setRotation(node, random.nextFloat(), floats[4], random.nextFloat(), 1);
            }
            transforms.lookAt(nodes[50], new Vector3f(floats[9], 3, 5), new Vector3f(0, 1, 0));
            transforms.create(nodes[random.nextInt(nodes.length)]);
            return dependency;
        }));
        Motion.install(builder, TransformKernel.VECTOR);
        try (EngineLoop loop = builder.build()) {
            WorldSnapshot saved = new WorldSnapshot();
            loop.tick(80_000_000);
            world.snapshot(saved);
            loop.tick(160_000_000);
            long first = world.digest();
            world.restore(saved);
            loop.replay(8);
            if (world.digest() != first) {
                throw new AssertionError("The replay differs from the first run.");
            }
            return first;
        }
    }

    /** Four levels of 48, with bodies, an anchor, a computed transform and an arm in a cross-fade above one of the roots. */
    private static long[] build(World world) {
        Transforms transforms = Transforms.of(world);
        Random random = new Random(0);
        long rig = transforms.create();
        long arm = transforms.create(rig);
        Names.of(world).set(arm, "Arm");
        Animators.of(world).add(rig, ClipSet.of(swing("Up", 0.6f, 0), swing("Out", 0, 0.6f)));
        Animators.of(world).play(rig, "Up");
        Animators.of(world).crossFade(rig, "Out", 1);
        long[] nodes = new long[192];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = transforms.create(i == 0 ? arm : i < 48 ? Entity.NONE : nodes[i - 48]);
            world.add(nodes[i], SUMS);
            transforms.setPosition(nodes[i], random.nextFloat(), random.nextFloat(), random.nextFloat());
            transforms.setScale(nodes[i], 0.5f + random.nextFloat(), 1, 0.7f);
        }
        world.add(nodes[1], Interpolated.TYPE);
        LargeWorld.of(world).setAnchor(nodes[2], 1000.1, 0, 0);
        ComputedTransforms.of(world).set(nodes[191], (matrix, others) -> matrix.mul(others.get(0)), nodes[100]);
        return nodes;
    }

    private static Clip swing(String name, float x, float y) {
        return Clip.builder(name)
                .rotation("Arm", Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 0, 0, 1, x, y, 0, 0.8f})
                .build();
    }

    private record Counting(Kernel kernel, AtomicLong rows) implements Kernel {
        @Override
        public void roots(float[] poses, float[] out, int from, int to) {
            kernel.roots(poses, out, from, to);
        }

        /** Only children count, since one vector kernel leaves roots to the scalar one. */
        @Override
        public void children(
                float[] poses, ParentColumn parents, MatrixRows[] matrices, float[] out, int from, int to) {
            rows.addAndGet(to - from);
            kernel.children(poses, parents, matrices, out, from, to);
        }
    }
}
