package dev.orrery.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.FloatColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.RenderChain;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.TransformCommands;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisablingTest extends Arena {
    private static final ComponentType<FloatColumn> HEALTH = ComponentType.floats("Health", 1);

    private final long root = box(0, 0, -10);
    private final long child = under(root);
    private final long grandchild = under(child);
    private final Query enabled = world.query().all(LocalTransform.TYPE).build();

    private long under(long parent) {
        long entity = box(1, 0, 0);
        hierarchy.setParent(entity, parent);
        return entity;
    }

    private static List<Long> run(Query query) {
        List<Long> entities = new ArrayList<>();
        query.forEach((chunk, rows) -> {
            for (int row = rows.first(); row >= 0; row = rows.next(row)) {
                entities.add(chunk.entity(row));
            }
        });
        return entities;
    }

    @Test
    void aSubtreeLeavesQueriesUnlessTheyAskForIt() {
        disabling.setEnabled(child, false);
        assertThat(run(enabled)).containsExactly(root);
        assertThat(run(world.query().includingDisabled().build())).hasSize(3);
        assertThat(run(world.query().all(Disabled.TYPE).build())).containsExactlyInAnyOrder(child, grandchild);
        assertThat(disabling.isEnabled(grandchild)).isTrue();
        assertThat(disabling.isEnabledInHierarchy(grandchild)).isFalse();
    }

    @Test
    void whatIsSwitchedOffItselfStaysSoWhenItsAncestorReturns() {
        disabling.setEnabled(root, false);
        disabling.setEnabled(grandchild, false);
        disabling.setEnabled(child, true);
        assertThat(run(enabled)).isEmpty();
        disabling.setEnabled(root, true);
        assertThat(run(enabled)).containsExactlyInAnyOrder(root, child);
    }

    @Test
    void aReaderOfChangesSeesItOnceWhenItReturnsWithItsData() {
        world.add(child, HEALTH);
        world.setFloat(child, HEALTH, 0, 7);
        Query changed = world.query().changed(HEALTH).build();
        run(changed);
        disabling.setEnabled(root, false);
        assertThat(run(changed)).isEmpty();
        disabling.setEnabled(root, true);
        assertThat(run(changed)).containsExactly(child);
        assertThat(run(changed)).isEmpty();
        assertThat(world.getFloat(child, HEALTH, 0)).isEqualTo(7);
    }

    @Test
    void theStateFollowsNewChildrenReparentingAndCopies() {
        disabling.setEnabled(root, false);
        long born = transforms.create(grandchild);
        long copy = hierarchy.duplicate(root);
        long loose = hierarchy.instantiate(world, grandchild);
        assertThat(run(enabled)).containsExactlyInAnyOrder(loose, hierarchy.firstChild(loose));
        world.destroy(loose);

        hierarchy.setParent(grandchild, Entity.NONE);
        assertThat(run(enabled)).containsExactlyInAnyOrder(grandchild, born);
        hierarchy.setParent(grandchild, copy);
        assertThat(run(enabled)).isEmpty();

        World other = new World();
        long abroad = Hierarchy.of(other).instantiate(world, root);
        assertThat(run(other.query().build())).isEmpty();
        Disabling.of(other).setEnabled(abroad, true);
        assertThat(run(other.query().build())).hasSize(2);
    }

    @Test
    void theChildrenOfAParentThatLosesItsTransformReturn() {
        long group = transforms.create();
        hierarchy.setParent(root, group);
        disabling.setEnabled(group, false);
        world.remove(group, LocalTransform.TYPE);
        world.flush();
        assertThat(run(enabled)).containsExactlyInAnyOrder(root, child, grandchild);
    }

    @Test
    void aHookThatThrowsLeavesNoSubtreeHalfDisabled() {
        world.onAdd(Disabled.TYPE, entity -> {
            throw new IllegalStateException("from the hook");
        });
        assertThatIllegalStateException().isThrownBy(() -> disabling.setEnabled(root, false));
        assertThat(run(enabled)).isEmpty();
    }

    @Test
    void itLeavesDrawListsAndSpatialQueriesAndReturnsWhereItsParentHasGone() {
        long camera = cameras.create();
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            loop.tick(STEP);
            assertThat(around(SpatialQueries.of(world), 0, 0, 0, 99)).hasSize(3);
            disabling.setEnabled(child, false);
            assertThat(around(SpatialQueries.of(world), 0, 0, 0, 99)).containsExactly(root);
            loop.tick(STEP);
            assertThat(cameras.drawList(camera).instanceCount()).isOne();

            transforms.setPosition(root, 0, 0, -30);
            loop.tick(STEP);
            disabling.setEnabled(child, true);
            loop.tick(STEP);
            assertThat(cameras.drawList(camera).instanceCount()).isEqualTo(3);
            assertThat(around(SpatialQueries.of(world), 2, 0, -30, 0)).containsExactly(grandchild);
            assertThat(around(SpatialQueries.drawn(world), 2, 0, -30, 0)).containsExactly(grandchild);

            disabling.setEnabled(camera, false);
            loop.tick(STEP);
            assertThat(cameras.drawList(camera).instanceCount()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aBodyThatAStepTakesFromThePoolIsDrawnWithoutAStreak(int variant) {
        world.add(root, Interpolated.TYPE);
        int[] steps = {0};
        add(Phase.FIXED_UPDATE, SystemAccess.builder().write(Interpolated.TYPE), context -> {
            if (++steps[0] == 2) {
                Disabling.setEnabled(context.commands(), root, false);
            } else if (steps[0] == 4) {
                if (variant == 2) {
                    Interpolated.blendFrom(world, root, 98, 0, 0);
                }
                if (variant == 0) {
                    Disabling.setEnabled(context.commands(), root, true);
                }
                TransformCommands.setPosition(context.commands(), root, 100, 0, 0);
                Disabling.setEnabled(context.commands(), root, true);
            }
        });
        RenderChain.install(builder);
        try (EngineLoop loop = builder.build()) {
            for (int tick = 0; tick < 9; tick++) {
                loop.tick(STEP / 2);
            }
        }
        assertThat(transforms.renderMatrix(child, new Matrix4x3f()).m30()).isEqualTo(variant == 2 ? 100 : 101);
    }
}
