package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.Entity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditHooksTest extends SceneFixture {
    private final List<Long> heard = new ArrayList<>();
    private final RuntimeException failure = new IllegalStateException("hook");

    private void fail(long entity) {
        heard.add(-entity);
        throw failure;
    }

    @Test
    void aReparentHookHearsOfNewParentsButNotOfReorderingOrDestruction() {
        long parent = root(0);
        long first = child(parent, 0);
        long second = root(0);
        hierarchy.onReparent(heard::add);
        hierarchy.setParent(second, parent);
        hierarchy.setParent(first, parent, 1);
        hierarchy.setParent(first, parent);
        world.destroy(parent);
        assertThat(heard).containsExactly(second);
    }

    @Test
    void aFailingReparentHookStopsNeitherTheLinkNorTheOtherHooks() {
        long parent = root(10);
        long first = child(parent, 1);
        long second = root(2);
        hierarchy.onReparent(this::fail);
        hierarchy.onReparent(heard::add);

        assertThatThrownBy(() -> hierarchy.setParent(second, parent)).isSameAs(failure);
        assertThat(heard).containsExactly(-second, second);
        resolve();
        assertThat(x(second)).isEqualTo(12);

        heard.clear();
        assertThatThrownBy(() -> world.remove(parent, LocalTransform.TYPE)).isSameAs(failure);
        assertThat(heard).containsExactly(-first, first, -second, second);
        resolve();
        assertThat(x(second)).isEqualTo(2);
    }

    @Test
    void aHookThatLinksWhileASubtreeChangesDepthGetsTheRightMatrix() {
        long[] moved = chain(4);
        long[] top = chain(3);
        long extra = child(moved[0], 100);
        world.add(top[0], RenderTransform.POSE);
        resolve();
        world.onAdd(RenderTransform.TYPE, entity -> {
            if (entity == moved[1]) {
                hierarchy.setParent(child(Entity.NONE, 50), moved[3]);
            }
        });
        hierarchy.setParent(moved[0], top[2]);
        resolve();
        assertThat(x(extra)).isEqualTo(104);
        assertThat(x(hierarchy.firstChild(moved[3]))).isEqualTo(57);
    }

    @Test
    void aFailingHookLeavesAMovedSubtreeWhole() {
        long[] moved = chain(4);
        long top = root(10);
        world.add(top, RenderTransform.POSE);
        resolve();
        world.onAdd(RenderTransform.TYPE, this::fail);
        hierarchy.setParent(moved[0], top);
        assertThatThrownBy(this::resolve).isSameAs(failure);
        assertThat(resolve()).isEqualTo(4);
        assertThat(x(moved[3])).isEqualTo(14);
    }

    @Test
    void aFailingDestroyHookDoesNotSpareTheSubtree() {
        long[] chain = chain(3);
        world.onDestroy(this::fail);
        assertThatThrownBy(() -> world.destroy(chain[0])).isSameAs(failure);
        assertThat(heard).containsExactly(-chain[0], -chain[1], -chain[2]);
        assertThat(world.entityCount()).isZero();
        assertThat(children(root(0))).isEmpty();
    }

    @Test
    void aRemoveHookThatDestroysTheParentTakesTheSiblingsToo() {
        long parent = root(0);
        long first = child(parent, 0);
        child(child(parent, 0), 0);
        world.onRemove(LocalTransform.TYPE, entity -> world.destroy(parent));
        world.destroy(first);
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void aRemoveHookSeesTheLinksAndPosesOfADyingSubtreeAsTheyWere() {
        long[] chain = chain(3);
        long follower = root(0);
        computed.set(follower, FOLLOW, chain[2]);
        List<Float> seen = new ArrayList<>();
        world.onRemove(LocalTransform.TYPE, entity -> {
            heard.add(hierarchy.parent(chain[2]));
            seen.add(fresh(chain[2]).m30());
            seen.add(fresh(follower).m30());
        });

        world.destroy(chain[0]);

        assertThat(heard).containsExactly(chain[1], chain[1], chain[1]);
        assertThat(seen).containsOnly(3f);
    }

    @Test
    void aRemoveHookSeesTheChildrenOfAnEntityThatLosesItsTransform() {
        long[] chain = chain(3);
        world.onRemove(LocalTransform.TYPE, entity -> {
            heard.add(hierarchy.parent(entity));
            heard.add(hierarchy.firstChild(entity));
        });

        world.remove(chain[1], LocalTransform.TYPE);

        assertThat(heard).containsExactly(chain[0], chain[2]);
    }

    @Test
    void anAddHookCannotSlipACycleIntoALink() {
        long parent = root(0);
        long bare = world.create();
        world.onAdd(LocalTransform.TYPE, entity -> hierarchy.setParent(parent, entity));
        assertThatThrownBy(() -> hierarchy.setParent(bare, parent)).isInstanceOf(IllegalArgumentException.class);
        assertThat(hierarchy.parent(bare)).isEqualTo(Entity.NONE);
        assertThat(resolve()).isEqualTo(2);
    }
}
