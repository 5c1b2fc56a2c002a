package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import org.joml.Matrix4x3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CreatingAndCopyingTest extends SceneFixture {
    private static final ComponentType<Column> MARKED = ComponentType.tag("Marked");

    private final RuntimeException failure = new IllegalStateException("hook");

    private void fail(long entity) {
        throw failure;
    }

    private void failIn(String hook) {
        LongConsumer failing = this::fail;
        switch (hook) {
            case "add" -> world.onAdd(LocalTransform.TYPE, failing);
            case "reparent" -> hierarchy.onReparent(failing);
            default -> world.onAdd(RenderTransform.TYPE, failing);
        }
    }

    @Test
    void aCreatedChildComesLastAndSitsAtItsParent() {
        long parent = root(10);
        long first = child(parent, 1);
        long made = transforms.create(parent);
        resolve();
        assertThat(children(parent)).containsExactly(first, made);
        assertThat(matrix(made)).isEqualTo(matrix(parent));
    }

    @Test
    void creatingUnderNothingMakesARootAndUnderABareEntityGivesItATransform() {
        long top = transforms.create(Entity.NONE);
        long bare = world.create();
        long below = transforms.create(bare);
        assertThat(hierarchy.parent(top)).isEqualTo(Entity.NONE);
        assertThat(hierarchy.parent(below)).isEqualTo(bare);
        assertThat(resolve()).isEqualTo(3);
    }

    @Test
    void nothingIsCreatedUnderADeadParentOrCopiedFromADeadEntity() {
        long dead = root(0);
        CommandBuffer commands = world.newCommandBuffer();
        TransformCommands.create(commands, dead);
        TransformCommands.duplicate(commands, dead);
        world.destroy(dead);
        commands.playback();
        assertThatIllegalArgumentException().isThrownBy(() -> transforms.create(dead));
        assertThatIllegalArgumentException().isThrownBy(() -> hierarchy.duplicate(dead));
        assertThat(world.skippedCommandCount()).isEqualTo(2);
        assertThat(world.entityCount()).isZero();
    }

    @Test
    void commandsCreateUnderAndDuplicatePlaceholders() {
        long parent = root(10);
        CommandBuffer commands = world.newCommandBuffer();
        long arm = TransformCommands.create(commands, parent);
        TransformCommands.setPosition(commands, TransformCommands.create(commands, arm), 1, 0, 0);
        TransformCommands.setPosition(commands, TransformCommands.duplicate(commands, arm), 100, 0, 0);
        TransformCommands.create(commands, Entity.NONE);
        commands.playback();
        assertThat(resolve()).isEqualTo(6);
        assertThat(children(parent)).map(each -> x(hierarchy.firstChild(each))).containsExactly(11f, 111f);
    }

    @Test
    void aDuplicateIsTheNextSiblingInTheSamePlace() {
        long parent = root(10);
        long original = child(parent, 1);
        long last = child(parent, 2);
        child(original, 5);
        long copy = hierarchy.duplicate(original);
        long copyOfLast = hierarchy.duplicate(last);
        resolve();
        assertThat(children(parent)).containsExactly(original, copy, last, copyOfLast);
        assertThat(x(hierarchy.firstChild(copy))).isEqualTo(16);
        assertThat(hierarchy.parent(hierarchy.duplicate(parent))).isEqualTo(Entity.NONE);
    }

    @Test
    void aDuplicateIsTheNextSiblingEvenIfAHookHasLinkedIt() {
        long parent = root(0);
        long original = child(parent, 1);
        long last = child(parent, 2);
        world.onAdd(LocalTransform.TYPE, entity -> hierarchy.setParent(entity, parent, 0));
        long copy = hierarchy.duplicate(original);
        assertThat(children(parent)).containsExactly(original, copy, last);
    }

    @Test
    void pairsAreReportedParentsFirstOnceAllAreLinked() {
        long[] chain = chain(3);
        long last = child(chain[0], 7);
        World other = new World();
        Hierarchy there = Hierarchy.of(other);
        Map<Long, Long> copies = new LinkedHashMap<>();
        List<Integer> childCounts = new ArrayList<>();
        long top = there.instantiate(world, chain[0], (original, copy) -> {
            copies.put(original, copy);
            childCounts.add(there.childCount(copy));
        });
        assertThat(copies)
                .containsExactly(
                        entry(chain[0], top),
                        entry(chain[1], there.child(top, 0)),
                        entry(chain[2], there.child(there.child(top, 0), 0)),
                        entry(last, there.child(top, 1)));
        assertThat(childCounts).containsExactly(2, 1, 0, 0);
    }

    @Test
    void copiesThatAHookDestroyedAreNotReported() {
        long[] chain = chain(3);
        world.add(chain[1], MARKED);
        world.onAdd(MARKED, world::destroy);
        Map<Long, Long> copies = new HashMap<>();
        long top = hierarchy.instantiate(world, chain[0], copies::put);
        assertThat(copies).containsOnly(entry(chain[0], top));
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "reparent", "render"})
    void aFailingHookLeavesNoNewEntity(String hook) {
        long[] chain = chain(4);
        world.add(chain[0], RenderTransform.POSE);
        computed.set(chain[3], FOLLOW, chain[0]);
        resolve();
        failIn(hook);

        assertThatThrownBy(() -> hierarchy.instantiate(world, chain[0])).isSameAs(failure);
        assertThatThrownBy(() -> transforms.create(chain[0])).isSameAs(failure);
        assertThatThrownBy(() -> hierarchy.duplicate(chain[1])).isSameAs(failure);

        assertThat(world.entityCount()).isEqualTo(4);
        assertThat(children(chain[0])).containsExactly(chain[1]);
        transforms.setPosition(chain[0], 9, 0, 0);
        assertThat(resolve()).isEqualTo(4);
        assertThat(x(chain[3])).isEqualTo(9);
    }

    @Test
    void aFailingCallbackTakesTheCopiesBackAndRemoveHooksHearOfIt() {
        long[] chain = chain(3);
        RuntimeException second = new IllegalStateException("remove hook");
        List<Long> removed = new ArrayList<>();
        world.onRemove(LocalTransform.TYPE, entity -> {
            removed.add(entity);
            throw second;
        });
        assertThatThrownBy(() -> hierarchy.instantiate(world, chain[0], (original, copy) -> fail(copy)))
                .isSameAs(failure)
                .hasSuppressedException(second);
        assertThat(removed).hasSize(3).doesNotContain(chain[0], chain[1], chain[2]);
        assertThat(world.entityCount()).isEqualTo(3);
    }

    @Test
    void aFailedCopyInAnotherWorldSparesThatWorldsOwnEntities() {
        World prefabs = new World();
        long prefab = Transforms.of(prefabs).create();
        prefabs.add(Transforms.of(prefabs).create(prefab), MARKED);
        long[] own = chain(2);
        world.onAdd(MARKED, this::fail);
        assertThatThrownBy(() -> hierarchy.instantiate(prefabs, prefab)).isSameAs(failure);
        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(children(own[0])).containsExactly(own[1]);
        assertThat(prefabs.entityCount()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatAFailingHookHasCopiedItselfStaysAndSoDoesTheOriginal(boolean withTransform) {
        long original = withTransform ? root(0) : world.create();
        world.add(original, MARKED);
        long[] effect = chain(2);
        AtomicBoolean effectAlive = new AtomicBoolean();
        world.onAdd(MARKED, entity -> {
            world.copyFrom(world, effect);
            effectAlive.set(world.isAlive(hierarchy.instantiate(world, effect[0])));
            throw failure;
        });
        assertThatThrownBy(() -> hierarchy.instantiate(world, original)).isSameAs(failure);
        assertThat(effectAlive).isTrue();
        assertThat(world.isAlive(original)).isTrue();
        assertThat(world.entityCount()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copyFrom", "add hook", "callback", "create"})
    void anOlderEntityThatWasLinkedUnderADiscardedOneSurvivesAsARoot(String route) {
        long[] prefab = chain(2);
        long holder = root(5);
        long camera = child(holder, 1);
        long lens = child(camera, 1);
        LongConsumer adoptAndFail = entity -> {
            hierarchy.setParent(camera, entity);
            throw failure;
        };
        if (!route.equals("callback")) {
            world.onAdd(LocalTransform.TYPE, adoptAndFail);
        }

        assertThatThrownBy(() -> {
                    switch (route) {
                        case "copyFrom" -> world.copyFrom(world, prefab);
                        case "add hook" -> hierarchy.instantiate(world, prefab[0]);
                        case "create" -> transforms.create(holder);
                        default ->
                            hierarchy.instantiate(world, prefab[0], (original, copy) -> adoptAndFail.accept(copy));
                    }
                })
                .isSameAs(failure);

        assertThat(failure).hasNoSuppressedExceptions();
        assertThat(world.entityCount()).isEqualTo(5);
        assertThat(hierarchy.parent(camera)).isEqualTo(Entity.NONE);
        assertThat(resolve()).isEqualTo(5);
        assertThat(x(lens)).isEqualTo(2);
    }

    @Test
    void whatAHookMadeUnderADiscardedEntityGoesWithItButNotWhatLiesUnderThat() {
        long prefab = root(0);
        long camera = root(1);
        world.add(prefab, MARKED);
        world.onAdd(MARKED, entity -> hierarchy.setParent(camera, transforms.create(entity)));
        world.onAdd(MARKED, this::fail);

        assertThatThrownBy(() -> hierarchy.duplicate(prefab)).isSameAs(failure).hasNoSuppressedExceptions();

        assertThat(world.entityCount()).isEqualTo(2);
        assertThat(hierarchy.parent(camera)).isEqualTo(Entity.NONE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copyFromKeepsTheLinksOrderAndFunctionsAmongWhatItCopies(boolean toANewWorld) {
        long parent = child(root(1000), 100);
        long first = child(parent, 1);
        child(parent, 2);
        long last = child(parent, 3);
        long follower = root(0);
        computed.set(follower, FOLLOW, last);
        World target = toANewWorld ? new World() : world;

        long[] copies = target.copyFrom(world, new long[] {last, follower, first, parent});

        pass.resolve(target);
        Hierarchy links = Hierarchy.of(target);
        assertThat(links.parent(copies[3])).isEqualTo(Entity.NONE);
        assertThat(List.of(links.child(copies[3], 0), links.child(copies[3], 1)))
                .containsExactly(copies[2], copies[0]);
        assertThat(Arrays.stream(copies).boxed())
                .map(copy -> Transforms.of(target)
                        .worldMatrix(copy, new Matrix4x3f())
                        .m30())
                .containsExactly(103f, 103f, 101f, 100f);
    }

    @Test
    void copiesThatAHookLinkedUnderAnOlderEntityLeaveItUnharmed() {
        long[] prefab = chain(3);
        long[] last = {prefab[2]};
        world.onAdd(LocalTransform.TYPE, entity -> {
            hierarchy.setParent(entity, last[0]);
            last[0] = entity;
            throw failure;
        });
        assertThatThrownBy(() -> hierarchy.duplicate(prefab[0]))
                .isSameAs(failure)
                .hasNoSuppressedExceptions();
        assertThat(children(prefab[2])).isEmpty();
        assertThat(resolve()).isEqualTo(3);
    }
}
