package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.Entity;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.SystemFailedException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ComputedTransformTest extends SceneFixture {
    private final AtomicInteger calls = new AtomicInteger();
    private final TransformFunction counted = (matrix, references) -> calls.incrementAndGet();
    private final AtomicBoolean broken = new AtomicBoolean(true);

    @Test
    void itRunsInTheSamePassAfterItsReferencesAndItsResultStaysOutOfTheLocalPose() {
        long outer = root(0);
        long inner = root(-3);
        long child = child(outer, 1);
        long[] arm = chain(5);
        computed.set(outer, FOLLOW, inner);
        computed.set(inner, FOLLOW, arm[4]);
        assertThat(fresh(child).m30()).isEqualTo(6);
        resolve();
        transforms.setPosition(arm[0], 11, 0, 0);
        assertThat(resolve()).isEqualTo(8);
        assertThat(x(child)).isEqualTo(16);
        assertThat(pose(inner)[0]).isEqualTo(-3);
    }

    @Test
    void itRunsOnceWhenSeveralReferencesMoveAndNotAtAllWhenNoneDoes() {
        long[] arm = chain(3);
        long bystander = root(0);
        computed.set(child(arm[0], 0), counted, arm);
        resolve();
        transforms.setPosition(bystander, 1, 0, 0);
        resolve();
        assertThat(calls).hasValue(1);
        transforms.setPosition(arm[0], 2, 0, 0);
        resolve();
        assertThat(calls).hasValue(2);
    }

    @Test
    void itRunsInEveryPassIfItAsksUntilItIsCleared() {
        long[] chain = chain(2);
        computed.setEveryPass(chain[0], counted);
        for (int i = 0; i < 3; i++) {
            assertThat(resolve()).isEqualTo(2);
        }
        assertThat(computed.clear(chain[0])).isTrue();
        assertThat(resolve()).isEqualTo(2);
        assertThat(resolve()).isZero();
        assertThat(calls).hasValue(3);
    }

    @Test
    void destroyingAReferenceSwitchesItOffForGood() {
        long[] arm = chain(2);
        long follower = root(-3);
        computed.set(follower, FOLLOW, arm[1]);
        resolve();
        world.destroy(arm[0]);
        chain(2);
        resolve();
        assertThat(computed.isComputed(follower)).isFalse();
        assertThat(x(follower)).isEqualTo(-3);
    }

    @Test
    void aCycleThroughReferencesOrParentsIsRefusedAndTheOldFunctionStays() {
        long target = root(5);
        long first = root(0);
        long second = root(0);
        long child = child(second, 1);
        computed.set(first, FOLLOW, target);
        computed.set(second, FOLLOW, first);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> computed.set(first, counted, target, child))
                .withMessageContainingAll(Entity.toString(first), Entity.toString(child));
        assertThatIllegalArgumentException().isThrownBy(() -> computed.set(first, counted, first));
        assertThatIllegalArgumentException().isThrownBy(() -> hierarchy.setParent(target, child));
        resolve();
        assertThat(x(child)).isEqualTo(6);
    }

    @Test
    void aFreshQueryEvaluatesASharedReferenceOnce() {
        long last = root(0);
        for (int i = 0; i < 50; i++) {
            long next = child(last, 1);
            computed.set(next, counted, last, last);
            last = next;
        }
        assertThat(fresh(last).m30()).isEqualTo(50);
        assertThat(calls).hasValue(50);
    }

    /** Returns a child of an entity that follows a root at 5 once its function is mended. */
    private long childOfBroken(TransformFunction fault) {
        long entity = root(2);
        computed.set(
                entity, (matrix, references) -> (broken.get() ? fault : FOLLOW).compute(matrix, references), root(5));
        return child(entity, 1);
    }

    @Test
    void aResultThatIsNotFiniteFailsThePassByNameAndTheNextPassTriesAgain() {
        long child = childOfBroken((matrix, references) -> matrix.m11(Float.NaN));
        assertThatIllegalStateException()
                .isThrownBy(this::resolve)
                .withMessageContaining(Entity.toString(hierarchy.parent(child)));
        assertThat(matrix(child)).isEqualTo(transforms.localMatrix(root(3), matrix(child)));
        broken.set(false);
        resolve();
        assertThat(x(child)).isEqualTo(6);
    }

    @Test
    void aFunctionThatThrowsFailsTheTickAndTheNextTickLosesNoChange() {
        RuntimeException failure = new ArithmeticException();
        long child = childOfBroken((matrix, references) -> {
            throw failure;
        });
        long[] others = chain(4);
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(1).add(pass).build()) {
            assertThatThrownBy(() -> loop.tick(1))
                    .isInstanceOf(SystemFailedException.class)
                    .rootCause()
                    .isSameAs(failure);
            broken.set(false);
            loop.tick(1);
        }
        assertThat(x(child)).isEqualTo(6);
        assertThat(x(others[3])).isEqualTo(4);
    }

    @Test
    void aPassThatAnErrorCutsShortLosesNoChange() {
        long child = childOfBroken((matrix, references) -> {
            throw new AssertionError("function");
        });
        long[] others = chain(4);
        assertThatThrownBy(this::resolve).hasMessage("function");
        broken.set(false);
        resolve();
        assertThat(x(child)).isEqualTo(6);
        assertThat(x(others[3])).isEqualTo(4);
        assertThat(resolve()).isZero();
    }

    @Test
    void aFailingFunctionGivesTheSameExceptionWithAndWithoutJobs() {
        ArithmeticException failure = new ArithmeticException();
        long entity = root(0);
        computed.set(entity, (matrix, references) -> {
            throw failure;
        });
        try (JobScheduler jobs = JobScheduler.create(1)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> pass.resolve(world))
                    .withCause(failure);
            assertThatIllegalStateException()
                    .isThrownBy(() -> pass.resolve(world, jobs))
                    .withCause(failure);

            AssertionError error = new AssertionError();
            computed.set(entity, (matrix, references) -> {
                throw error;
            });
            assertThatThrownBy(() -> pass.resolve(world)).isSameAs(error);
            assertThatThrownBy(() -> pass.resolve(world, jobs)).isSameAs(error);
        }
    }

    @Test
    void aReferenceThatIsTheIdentityActsAsAnyOtherDoes() {
        long billboard = root(5);
        computed.set(
                billboard,
                (matrix, references) ->
                        references.get(0).normalize3x3(matrix).rotateY(1).scale(2),
                root(0));
        resolve();
        assertThat(x(billboard)).isEqualTo(5);
        assertThat(fresh(billboard).m30()).isEqualTo(5);
    }

    @Test
    void aFunctionThatMakesAFreshQueryDoesNotDisturbTheQueryThatCalledIt() {
        long landmark = chain(3)[2];
        long follower = child(root(100), 10);
        long tip = child(follower, 1);
        computed.set(follower, (matrix, references) -> {
            matrix.m31(transforms.worldPosition(landmark, new Vector3f()).x);
            matrix.m32((float) LargeWorld.of(world).worldPosition(landmark, new Vector3d()).x);
        });
        assertNear(transforms.worldPosition(tip, new Vector3f()), 111, 3, 3);
        assertThat(LargeWorld.of(world).worldPosition(tip, new Vector3d())).isEqualTo(new Vector3d(111, 3, 3));
    }
}
