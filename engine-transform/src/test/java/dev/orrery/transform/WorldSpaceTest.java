package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.Entity;
import java.util.Random;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorldSpaceTest extends SceneFixture {
    private static final Vector3f UP = new Vector3f(0, 1, 0);

    private final Random random = new Random(7);

    private Vector3f anyPoint() {
        return new Vector3f(random.nextFloat(-3, 3), random.nextFloat(-3, 3), random.nextFloat(-3, 3));
    }

    private Quaternionf anyRotation() {
        Vector3f angles = anyPoint();
        return new Quaternionf().rotationXYZ(angles.x, angles.y, angles.z);
    }

    private float anySign() {
        return random.nextBoolean() ? 1 : -1;
    }

    /** Any mirroring, and with {@code stretch} a different length for each axis. */
    private long anyChild(long parent, boolean stretch) {
        long entity = child(parent, 0);
        Vector3f scale = stretch ? anyPoint().div(6).add(1, 1, 1) : new Vector3f(random.nextFloat(0.5f, 2));
        transforms.setPosition(entity, anyPoint());
        transforms.setRotation(entity, anyRotation());
        transforms.setScale(entity, scale.mul(anySign(), anySign(), anySign()));
        return entity;
    }

    private Quaternionf worldRotation(long entity) {
        return transforms.worldRotation(entity, new Quaternionf());
    }

    private Vector3f worldPosition(long entity) {
        return transforms.worldPosition(entity, new Vector3f());
    }

    private static void assertNear(Vector3f actual, Vector3f expected) {
        assertNear(actual, expected.x, expected.y, expected.z);
    }

    @Test
    void aFreshQueryNeedsNoPassAndLeavesTheStoredMatrixAlone() {
        long entity = root(5);
        assertThat(worldPosition(entity)).isEqualTo(new Vector3f(5, 0, 0));
        assertThat(x(entity)).isZero();
        assertThat(resolve()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "1, 0, 1"})
    void aZeroScaleStaysFiniteKeepsTheRotationAndRefusesKeepingWorldUnderIt(float x, float y, float z) {
        Quaternionf rotation = anyRotation();
        long parent = root(1);
        long child = child(parent, 1);
        long other = root(3);
        transforms.setRotation(parent, rotation);
        Matrix4x3f before = fresh(child);
        float[] otherPose = pose(other);

        transforms.setScale(parent, x, y, z);
        resolve();
        assertThat(matrix(child).isFinite()).isTrue();
        assertNear(worldRotation(parent), rotation);
        assertNear(worldRotation(child), rotation);
        assertNear(transforms.worldScale(child, new Vector3f()), x, y, z);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hierarchy.setParentKeepingWorld(other, parent))
                .withMessageContainingAll(Entity.toString(parent), "singular");
        assertThatIllegalArgumentException().isThrownBy(() -> transforms.setWorldPosition(child, 0, 0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> transforms.pointToLocal(parent, UP, new Vector3f()));
        assertThat(hierarchy.parent(other)).isEqualTo(Entity.NONE);
        assertThat(pose(other)).isEqualTo(otherPose);
        assertThat(resolve()).isZero();

        transforms.setScale(parent, 1, 1, 1);
        resolve();
        assertThat(matrix(child)).isEqualTo(before);
    }

    @Test
    void aFlatAncestorIsSingularHoweverItsDescendantsAreTurned() {
        long other = root(0);
        for (int i = 0; i < 500; i++) {
            long flat = anyChild(anyChild(Entity.NONE, true), true);
            transforms.setScale(flat, 1, 0, 1);
            long parent = anyChild(anyChild(flat, true), true);
            assertThatIllegalArgumentException().isThrownBy(() -> hierarchy.setParentKeepingWorld(other, parent));
        }
    }

    @Test
    void aTinyOrThinParentIsNotSingular() {
        long parent = root(0);
        long child = root(1);
        transforms.setRotation(parent, anyRotation());
        transforms.setScale(parent, 1e-9f, 1e-3f, 1e-12f);
        hierarchy.setParentKeepingWorld(child, parent);
        assertNear(worldPosition(child), 1, 0, 0);
    }

    @Test
    void shearSurvivesInTheMatrixAndKeepingWorldReportsThatItCannotKeepIt() {
        long parent = root(0);
        long child = child(parent, 3);
        transforms.setScale(parent, 2, 1, 1);
        transforms.setRotation(child, new Quaternionf().rotationZ(QUARTER_TURN / 2));
        resolve();
        assertNear(matrix(child).getColumn(0, new Vector3f()), 1.4142f, 0.7071f, 0);
        assertNear(matrix(child).getColumn(1, new Vector3f()), -1.4142f, 0.7071f, 0);
        assertThat(hierarchy.setParentKeepingWorld(child, Entity.NONE)).isFalse();
        assertNear(worldPosition(child), 6, 0, 0);
    }

    @Test
    void theWorldRotationIgnoresScale() {
        long entity = root(0);
        transforms.setRotation(entity, new Quaternionf().rotationZ(QUARTER_TURN));
        transforms.setScale(entity, 2, 3, 4);
        assertThat(worldRotation(entity).equals(new Quaternionf(0, 0, 0.7071f, 0.7071f), 1e-4f))
                .isTrue();
        assertNear(transforms.worldScale(entity, new Vector3f()), 2, 3, 4);
    }

    @Test
    void lookingAlongTheUpDirectionWorksAndLookingAtTheEyeChangesNothing() {
        long eye = root(0);
        transforms.setPosition(eye, 0, 55, 0);
        transforms.lookAt(eye, new Vector3f(0, -5, 0), UP);
        Quaternionf rotation = transforms.rotation(eye, new Quaternionf());
        assertThat(rotation.lengthSquared()).isBetween(0.999_999f, 1.000_001f);
        assertNear(rotation.transform(new Vector3f(0, 0, -1)), 0, -1, 0);
        transforms.lookAt(eye, new Vector3f(0, 55, 0), UP);
        assertThat(transforms.rotation(eye, new Quaternionf())).isEqualTo(rotation);
    }

    @Test
    void lookAtPointsForwardAtTheTargetUnderAnyParentAndScale() {
        for (int i = 0; i < 500; i++) {
            long eye = anyChild(anyChild(anyChild(Entity.NONE, true), true), true);
            Vector3f target = anyPoint();
            transforms.lookAt(eye, target, UP);
            Quaternionf rotation = worldRotation(eye);
            assertNear(
                    rotation.transform(new Vector3f(0, 0, -1)),
                    target.sub(worldPosition(eye)).normalize());
            assertThat(rotation.transform(new Vector3f(1, 0, 0)).y).isBetween(-1e-4f, 1e-4f);
            assertThat(rotation.transform(new Vector3f(UP)).y).isPositive();
        }
    }

    @Test
    void keepingWorldIsExactWithoutShearMirrorsIncluded() {
        for (int i = 0; i < 500; i++) {
            long entity = anyChild(anyChild(anyChild(Entity.NONE, false), false), true);
            Matrix4x3f before = fresh(entity);
            assertNear(
                    new Matrix4x3f()
                            .translate(worldPosition(entity))
                            .rotate(worldRotation(entity))
                            .scale(transforms.worldScale(entity, new Vector3f())),
                    before);
            long parent = i % 5 == 0 ? Entity.NONE : anyChild(anyChild(Entity.NONE, false), false);
            assertThat(hierarchy.setParentKeepingWorld(entity, parent)).isTrue();
            assertThat(hierarchy.parent(entity)).isEqualTo(parent);
            assertNear(fresh(entity), before);
        }
    }

    @Test
    void keepingWorldBetweenEquallyStretchedParentsIsExactDespiteTheShear() {
        long parent = anyChild(Entity.NONE, true);
        long twin = hierarchy.instantiate(world, parent);
        transforms.setPosition(twin, 1, 2, 3);
        long entity = anyChild(parent, true);
        Matrix4x3f before = fresh(entity);
        assertThat(hierarchy.setParentKeepingWorld(entity, twin)).isTrue();
        assertNear(fresh(entity), before);
    }

    @Test
    void keepingWorldKeepsAZeroScaleAndTheRotationBehindIt() {
        long entity = anyChild(anyChild(Entity.NONE, false), true);
        transforms.setScale(entity, 0, 0, 0);
        Quaternionf rotation = worldRotation(entity);
        assertThat(hierarchy.setParentKeepingWorld(entity, Entity.NONE)).isTrue();
        assertNear(worldRotation(entity), rotation);
        assertNear(transforms.scale(entity, new Vector3f()), 0, 0, 0);
    }

    @Test
    void whatIsSetInWorldSpaceIsReadBackUnderShearAndMirrors() {
        for (int i = 0; i < 500; i++) {
            long entity = anyChild(anyChild(anyChild(Entity.NONE, true), true), true);
            Vector3f position = anyPoint();
            Quaternionf rotation = anyRotation();
            Vector3f scale = anyPoint();
            transforms.setWorldPosition(entity, position.x, position.y, position.z);
            transforms.setWorldRotation(entity, rotation);
            transforms.setWorldScale(entity, scale.x, scale.y, scale.z);
            assertNear(worldPosition(entity), position);
            assertNear(worldRotation(entity), rotation);
            assertNear(transforms.worldScale(entity, new Vector3f()), scale);
        }
    }

    @Test
    void pointsAndDirectionsConvertBothWaysInPlace() {
        for (int i = 0; i < 200; i++) {
            long entity = anyChild(anyChild(Entity.NONE, true), true);
            Vector3f local = anyPoint();
            Vector3f point = transforms.pointToWorld(entity, local, new Vector3f());
            Vector3f direction = transforms.directionToWorld(entity, local, new Vector3f());
            assertNear(point, fresh(entity).transformPosition(new Vector3f(local)));
            assertNear(direction, fresh(entity).transformDirection(new Vector3f(local)));
            assertNear(transforms.pointToLocal(entity, point, point), local);
            assertNear(transforms.directionToLocal(entity, direction, direction), local);
        }
    }
}
