package dev.orrery.saves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.orrery.animation.Animators;
import dev.orrery.animation.ClipSet;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveException;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveLinks;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import dev.orrery.ecs.World;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.render.Renderables;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.internal.graph.TransformGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SavedScenesTest {
    private final Game game = new Game();
    private final Game other = new Game();

    @AfterEach
    void close() {
        game.close();
        other.close();
    }

    private byte[] saved() throws IOException {
        return Game.FORMAT.toBytes(game.world);
    }

    @Test
    void aWorldThatHasMetNoModuleTakesTheBuiltInComponentsWithNoRegistering() throws IOException {
        Renderables.of(game.world).add(game.named(game.named(Entity.NONE, "Table"), "Cup"), 5);
        SaveFormat plain = SaveFormat.builder().build();
        World bare = new World();
        long table = plain.load(bare, plain.toBytes(game.world))[0];
        assertThat(Renderables.of(bare).mesh(Names.of(bare).find(table, "Cup"))).isEqualTo(5);
    }

    @Test
    void theListedRootsComeFirstAndKeepTheLinksAmongThem() throws IOException {
        long table = game.named(game.named(Entity.NONE, "Room"), "Table");
        game.named(table, "Plate");
        long cup = game.named(table, "Cup");
        long[] loaded = Game.FORMAT.load(other.world, Game.FORMAT.toBytes(game.world, new long[] {cup, table}));
        assertThat(loaded).hasSize(3);
        assertThat(other.hierarchy.parent(loaded[1])).isEqualTo(Entity.NONE);
        assertThat(other.hierarchy.child(loaded[1], 1)).isEqualTo(loaded[0]);
    }

    @Test
    void aFunctionOrASetOfClipsWithNoNameIsRefused() {
        long hero = game.character(Entity.NONE);
        assertThatThrownBy(() -> SaveFormat.builder().build().toBytes(game.world))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("'orrery.Animator'", "ClipSet", "asset");
        ComputedTransforms.of(game.world).set(hero, (matrix, references) -> {});
        assertThatThrownBy(this::saved)
                .hasMessageContainingAll("computed transform of " + Entity.toString(hero), "asset");
    }

    @Test
    void anAnimatorGoesByNamesAndIsRefusedIfItsSetHasOtherBones() throws IOException {
        game.character(Entity.NONE);
        game.tick();
        ClipSet reordered = Game.clips(Game.WAVE.withName("New"), Game.WAVE, Game.WALK);
        long[] loaded = Game.format(reordered).build().load(other.world, saved());
        game.tick();
        other.tick();
        assertThat(other.describe(loaded)).isEqualTo(game.describe(game.entities()));

        assertThatThrownBy(() -> Game.format(ClipSet.of(Game.WAVE)).build().load(other.world, saved()))
                .hasMessageContainingAll("'orrery.Animator'", "2 targets");
    }

    @Test
    void anAnimatorAndASkinThatWereNeverSetUpNeedNoAsset() throws IOException {
        game.animators.setSpeed(game.world.create(Animators.TYPE, Skins.TYPE), 3);
        long loaded = SaveFormat.builder().build().load(other.world, saved())[0];
        assertThat(other.animators.speed(loaded)).isEqualTo(3);
        assertThat(other.world.has(loaded, Skins.TYPE)).isTrue();
    }

    @Test
    void aPopulatedWorldKeepsItsOriginAndTheLoadedKeepTheirAbsolutePlaces() throws IOException {
        game.large.setAnchor(game.transforms.create(), 4.5e12, 0, 0.25);
        game.large.setOrigin(4.5e12, 0, 0);
        other.transforms.create();
        long loaded = Game.FORMAT.load(other.world, saved())[0];
        assertThat(other.large.origin(new Vector3d())).isEqualTo(new Vector3d());
        assertThat(other.large.worldPosition(loaded, new Vector3d())).isEqualTo(new Vector3d(4.5e12, 0, 0.25));
    }

    @Test
    void anEmptiedWorldTakesTheOriginOfAWholeSaveEvenIfThatIsZeroAndNeverThatOfSubtrees() throws IOException {
        long[] all = {game.transforms.create()};
        other.large.setOrigin(7, 0, 0);
        byte[] atZero = saved();
        game.large.setOrigin(9, 0, 0);
        other.world.destroy(Game.FORMAT.load(other.world, Game.FORMAT.toBytes(game.world, all))[0]);
        assertThat(other.large.origin(new Vector3d())).isEqualTo(new Vector3d(7, 0, 0));
        Game.FORMAT.load(other.world, atZero);
        assertThat(other.large.origin(new Vector3d())).isEqualTo(new Vector3d());
    }

    @Test
    void aPopulatedWorldFollowsWhatTheSaveDidUnlessItFollowsSomething() throws IOException {
        long ship = game.transforms.create();
        game.large.setAnchor(ship, 0x1p42, 0, 0);
        game.large.follow(ship);
        other.world.create();
        long first = Game.FORMAT.load(other.world, saved())[0];
        Game.FORMAT.load(other.world, saved());
        other.tick();
        assertThat(other.large.followed()).isEqualTo(first);
        assertThat(other.large.origin(new Vector3d())).isEqualTo(new Vector3d(0x1p42, 0, 0));
    }

    @Test
    void aListenerOfTheOriginThatThrowsLeavesItWhereItWas() {
        game.transforms.create();
        game.large.setOrigin(9, 0, 0);
        IllegalStateException no = new IllegalStateException();
        other.large.onOriginShift(shift -> {
            throw no;
        });
        assertThatThrownBy(() -> Game.FORMAT.load(other.world, saved())).isSameAs(no);
        assertThat(other.large.origin(new Vector3d())).isEqualTo(new Vector3d());
        assertThat(other.world.entityCount()).isZero();
    }

    @Test
    void addHooksFindPositionsRelativeToTheSavedOrigin() throws IOException {
        game.large.setAnchor(game.transforms.create(), 4.5e12 + 3, 0, 0);
        game.large.setOrigin(4.5e12, 0, 0);
        List<Double> bodies = new ArrayList<>();
        other.world.onAdd(
                LocalTransform.TYPE,
                entity -> bodies.add((double) other.transforms.worldPosition(entity, new Vector3f()).x));
        other.large.onOriginShift(shift -> bodies.replaceAll(x -> x - shift.x()));
        Game.FORMAT.load(other.world, saved());
        assertThat(bodies).containsExactly(3.0);
    }

    @Test
    void aListenerOfTheOriginMayCreateEntitiesDuringALoad() throws IOException {
        game.character(Entity.NONE);
        game.large.setOrigin(9, 0, 0);
        other.large.onOriginShift(shift -> other.named(Entity.NONE, "Terrain"));
        long[] loaded = Game.FORMAT.load(other.world, saved());
        assertThat(other.describe(loaded)).isEqualTo(game.describe(game.entities()));
        assertThat(other.world.entityCount()).isEqualTo(loaded.length + 1);
    }

    @Test
    void aLoadThatFailsInItsLastStepLeavesTheOriginWhereItWas() {
        game.transforms.create();
        game.large.setOrigin(9, 0, 0);
        SaveLinks failing = new SaveLinks() {
            @Override
            public void write(World world, long[] entities, SaveWriter out) {
                out.writeInt(7);
            }

            @Override
            public void read(SaveReader in, int version, Load load) {
                int score = in.readInt();
                load.afterHooks(() -> {
                    throw new IllegalStateException("No score of " + score);
                });
            }
        };
        SaveFormat format = SaveFormat.builder().links("score", failing).build();
        assertThatThrownBy(() -> format.load(other.world, format.toBytes(game.world)))
                .hasMessage("No score of 7");
        assertThat(other.large.origin(new Vector3d())).isEqualTo(new Vector3d());
        assertThat(other.world.entityCount()).isZero();
    }

    @Test
    void aSystemThatSavesDeclaresTheValuesAndNoTag() throws IOException {
        World world = new World();
        Disabling.of(world).setEnabled(world.create(LocalTransform.TYPE), false);
        assertThat(savedInASystem(world, SystemAccess.builder().read(LocalTransform.TYPE)))
                .isEqualTo(Game.FORMAT.toBytes(world));
        assertThatThrownBy(() -> savedInASystem(world, SystemAccess.builder()))
                .hasMessageContaining("read LocalTransform but does not declare it");
    }

    private static byte[] savedInASystem(World world, SystemAccess.Builder access) {
        List<byte[]> saves = new ArrayList<>();
        EngineSystem system = EngineSystem.of("Autosave", Phase.UPDATE, access.build(), (context, dependency) -> {
            saves.add(assertDoesNotThrow(() -> Game.FORMAT.toBytes(world)));
            return dependency;
        });
        try (EngineLoop loop =
                EngineLoop.builder().world(world).workers(0).add(system).build()) {
            loop.tick(1);
        }
        return saves.get(0);
    }

    @Test
    void anOriginThatALoadWouldRefuseIsNotSaved() {
        long lost = game.transforms.create();
        game.transforms.setPosition(lost, Float.MAX_VALUE, 0, 0);
        game.large.follow(lost);
        game.tick();
        assertThatThrownBy(this::saved).isInstanceOf(SaveException.class).hasMessageContaining("origin must be");
    }

    @Test
    void anEntityThatIsDisabledByNoSwitchIsRefused() {
        Disabled.set(game.world, game.transforms.create(game.transforms.create()), true);
        assertThatThrownBy(this::saved).isInstanceOf(SaveException.class).hasMessageContaining("the tag Disabled");
    }

    @Test
    void addHooksFindTheEntitiesLinkedAndReparentHooksHearOfEachChild() throws IOException {
        game.transforms.create(game.transforms.create());
        List<Long> heard = new ArrayList<>();
        other.world.onAdd(LocalTransform.TYPE, entity -> heard.add(other.hierarchy.parent(entity)));
        other.hierarchy.onReparent(heard::add);
        long[] loaded = Game.FORMAT.load(other.world, saved());
        assertThat(heard).containsExactly(Entity.NONE, loaded[0], loaded[1]);
    }

    @Test
    void aHookThatThrowsLeavesTheOlderEntitiesAsTheyWere() throws IOException {
        long hero = game.character(Entity.NONE);
        ComputedTransforms.of(game.world).set(game.transforms.create(), Game.FOLLOW, hero);
        other.character(Entity.NONE);
        List<String> before = other.describe(other.entities());
        other.hierarchy.onReparent(entity -> {
            throw new IllegalStateException("no");
        });
        assertThatIllegalStateException().isThrownBy(() -> Game.FORMAT.load(other.world, saved()));
        assertThat(other.describe(other.entities())).isEqualTo(before);
        other.tick();
    }

    @Test
    void aLoadIsTakenBackAndBroughtBackBySnapshots() throws IOException {
        game.character(game.character(Entity.NONE));
        WorldSnapshot before = new WorldSnapshot();
        WorldSnapshot after = new WorldSnapshot();
        other.world.snapshot(before);
        long[] loaded = Game.FORMAT.load(other.world, saved());
        other.world.snapshot(after);
        other.world.restore(before);
        assertThat(Game.FORMAT.load(other.world, saved())).isEqualTo(loaded);
        other.world.restore(before);
        other.world.restore(after);
        assertThat(other.describe(loaded)).isEqualTo(game.describe(game.entities()));
    }

    @Test
    void aDeepChainOfFunctionsLoadsWithNoSearchForCyclesAndNoRecursion() throws IOException {
        long top = game.transforms.create();
        for (int i = 0; i < 20_000; i++) {
            long above = game.transforms.create();
            game.hierarchy.setParent(top, above);
            ComputedTransforms.of(game.world).set(top, Game.FOLLOW, above);
            top = above;
        }
        long[] loaded = Game.FORMAT.load(other.world, saved());
        assertThat(other.hierarchy.depth(loaded[0])).isEqualTo(20_000);
        assertThat(TransformGraph.in(other.world).cycles.steps).isZero();
    }
}
