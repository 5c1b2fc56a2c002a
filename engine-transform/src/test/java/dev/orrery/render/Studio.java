package dev.orrery.render;

import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.TransformKernel;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.joml.Vector3f;

/** A world with one camera at the origin, which sees a right angle each way from 1 to 100 along -Z. */
final class Studio {
    static final float RIGHT_ANGLE = (float) (Math.PI / 2);
    static final long TICK = 10_000_000;

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    final Renderables renderables = Renderables.of(world);
    final Cameras cameras = Cameras.of(world);
    final long camera = cameras.create();
    final EngineLoop.Builder builder = EngineLoop.builder().world(world).fixedRate(50);
    final RenderChain chain = RenderChain.install(builder, TransformKernel.SCALAR);

    Studio() {
        cameras.setPerspective(camera, RIGHT_ANGLE, 1, 1, 100, DepthRange.NEGATIVE_ONE_TO_ONE);
    }

    /** Creates a renderable of half size one. */
    long box(int mesh, float x, float y, float z) {
        long entity = transforms.create();
        renderables.add(entity, mesh);
        renderables.setBounds(entity, -1, -1, -1, 1, 1, 1);
        transforms.setPosition(entity, x, y, z);
        return entity;
    }

    long[] boxes(int count, float x, float y, float z) {
        return LongStream.range(0, count).map(i -> box(0, x, y, z)).toArray();
    }

    void move(long entity, float x, float y, float z) {
        transforms.setPosition(
                entity, transforms.position(entity, new Vector3f()).add(x, y, z));
    }

    long childBox(long parent) {
        long child = box(0, 0, 0, 0);
        hierarchy.setParent(child, parent);
        return child;
    }

    /** Runs the stages without a loop, and returns the camera's entities. */
    List<Long> draw() {
        chain.transform().resolve(world);
        chain.bounds().resolve(world);
        chain.culling().resolve(world);
        chain.instances().resolve(world);
        return entities(list());
    }

    DrawList list() {
        return cameras.drawList(camera);
    }

    static void draw(World world) {
        new TransformSystem().resolve(world);
        new BoundsSystem().resolve(world);
        new CullingSystem().resolve(world);
        new InstanceSystem().resolve(world);
    }

    static List<Long> entities(DrawList list) {
        return IntStream.range(0, list.instanceCount()).mapToObj(list::entity).toList();
    }

    /** Returns everything in a list as whole numbers. */
    static long[] bits(DrawList list) {
        LongStream.Builder bits = LongStream.builder();
        for (int batch = 0; batch < list.batchCount(); batch++) {
            bits.add(list.batchMesh(batch)).add(list.isBatchMirrored(batch) ? 1 : 0);
            bits.add(list.batchStart(batch)).add(list.batchSize(batch));
        }
        for (int i = 0; i < list.instanceCount(); i++) {
            bits.add(list.entity(i)).add(Float.floatToRawIntBits(list.distance(i)));
        }
        for (FloatBuffer matrices = list.matrices(); matrices.hasRemaining(); ) {
            bits.add(Float.floatToRawIntBits(matrices.get()));
        }
        return bits.build().toArray();
    }

    static EngineSystem system(Phase phase, SystemAccess.Builder access, Consumer<SystemContext> body) {
        return EngineSystem.of("Script", phase, access.build(), (context, dependency) -> {
            body.accept(context);
            return dependency;
        });
    }
}
