package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Entity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes that would overflow the stack under recursion, and take tens of billions of steps in quadratic time. */
class LargeShapesTest extends SceneFixture {
    private static final int DEEP = 100_000;

    private long cycleCheckSteps() {
        return TransformTypes.graph(world).cycles.steps;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeepChainBuildsFromEitherEndResolvesAndIsDestroyed(boolean fromTheTop) {
        long first = root(1);
        long last = first;
        for (int i = 1; i < DEEP; i++) {
            long next = root(1);
            hierarchy.setParent(fromTheTop ? next : last, fromTheTop ? last : next);
            last = next;
        }
        assertThat(cycleCheckSteps()).isLessThan(4L * DEEP);
        long leaf = fromTheTop ? last : first;
        assertThat(resolve()).isEqualTo(DEEP);
        assertThat(x(leaf)).isEqualTo(DEEP);
        assertThat(fresh(leaf)).isEqualTo(matrix(leaf));

        // Neither an idle pass nor one with a single leaf to compute may visit every level.
        int total = 0;
        for (int i = 0; i < 2 * DEEP; i++) {
            transforms.setPosition(leaf, 1, 0, 0);
            total += resolve() + resolve();
        }
        assertThat(total).isEqualTo(2 * DEEP);

        world.destroy(fromTheTop ? first : last);
        assertThat(world.entityCount()).isZero();
        assertThat(resolve()).isZero();
    }

    @Test
    void aDeepChainOfComputedTransformsIsInstantiatedAndResolved() {
        int depth = 15_000;
        long root = root(1);
        long last = root;
        for (int i = 1; i < depth; i++) {
            long next = child(last, 5);
            computed.set(
                    next, (matrix, references) -> matrix.m30(references.get(0).m30() + 1), last);
            last = next;
        }
        long leaf = hierarchy.instantiate(world, root);
        assertThat(cycleCheckSteps()).isLessThan(4L * depth);
        while (hierarchy.childCount(leaf) > 0) {
            leaf = hierarchy.firstChild(leaf);
        }
        world.destroy(root);
        assertThat(resolve()).isEqualTo(depth);
        assertThat(x(leaf)).isEqualTo(depth);
        assertThat(fresh(leaf)).isEqualTo(matrix(leaf));
    }

    @Test
    void childrenLeaveTheMiddleOfAHugeFamilyOneByOneAndTheRestKeepTheirOrder() {
        long parent = root(1);
        List<Long> expected = new ArrayList<>();
        for (int i = 0; i < 250_000; i++) {
            expected.add(child(parent, i));
        }
        List<Long> middle = expected.subList(124_500, 125_500);
        middle.forEach(world::destroy);
        middle.clear();
        assertThat(children(parent).equals(expected)).isTrue();

        // The middle child goes to the end, again and again, so that a search from either end would pass half of them.
        for (int lap = 0; lap < 4; lap++) {
            for (long child : expected.subList(124_500, 249_000)) {
                hierarchy.setParent(child, Entity.NONE);
                hierarchy.setParent(child, parent);
            }
        }
        assertThat(children(parent).equals(expected)).isTrue();
        resolve();
        assertThat(x(expected.get(248_999))).isEqualTo(250_000);
    }
}
