package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** An empty world for each test, and short ways to build and inspect it. */
abstract class SceneFixture {
    static final float QUARTER_TURN = (float) (Math.PI / 2);

    /** Takes the first reference's position. */
    static final TransformFunction FOLLOW =
            (matrix, references) -> matrix.m30(references.get(0).m30())
                    .m31(references.get(0).m31())
                    .m32(references.get(0).m32());

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    final ComputedTransforms computed = ComputedTransforms.of(world);
    final TransformSystem pass = new TransformSystem();

    long root(float x) {
        return child(Entity.NONE, x);
    }

    long child(long parent, float x) {
        long entity = transforms.create();
        transforms.setPosition(entity, x, 0, 0);
        hierarchy.setParent(entity, parent);
        return entity;
    }

    /** Returns entities from the root down, each one further along x. */
    long[] chain(int length) {
        long[] chain = new long[length];
        for (int i = 0; i < length; i++) {
            chain[i] = child(i == 0 ? Entity.NONE : chain[i - 1], 1);
        }
        return chain;
    }

    /** Creates enough bare entities that each depth has chunks of its own. */
    long[] outgrowSmallWorld() {
        return LongStream.generate(world::create).limit(1100).toArray();
    }

    int resolve() {
        pass.resolve(world);
        return pass.resolvedCount();
    }

    Matrix4x3f matrix(long entity) {
        return transforms.worldMatrix(entity, new Matrix4x3f());
    }

    Matrix4x3f fresh(long entity) {
        return transforms.freshWorldMatrix(entity, new Matrix4x3f());
    }

    float x(long entity) {
        return matrix(entity).m30();
    }

    float[] pose(long entity) {
        float[] pose = new float[LocalTransform.FLOATS];
        transforms.pose(entity, pose, 0);
        return pose;
    }

    List<Long> children(long parent) {
        List<Long> children = new ArrayList<>();
        for (long at = hierarchy.firstChild(parent); at != Entity.NONE; at = hierarchy.nextSibling(at)) {
            children.add(at);
        }
        return children;
    }

    static void assertNear(Vector3f actual, float x, float y, float z) {
        assertThat(actual.distance(x, y, z))
                .as("%s from (%s, %s, %s)", actual, x, y, z)
                .isLessThan(2e-4f);
    }

    static void assertNear(Matrix4x3f actual, Matrix4x3f expected) {
        assertThat(actual.equals(expected, 2e-4f))
                .as("%n%s equals%n%s", actual, expected)
                .isTrue();
    }

    static void assertNear(Quaternionf actual, Quaternionf expected) {
        assertNear(new Matrix4x3f().rotation(actual), new Matrix4x3f().rotation(expected));
    }

    static EngineSystem system(Phase phase, SystemAccess access, Consumer<SystemContext> update) {
        return EngineSystem.of("Script", phase, access, (context, dependency) -> {
            update.accept(context);
            return dependency;
        });
    }
}
