package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.SaveException;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.ecs.WorldSnapshot;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sorting back to front, and levels of detail. */
class ArrangingTest {
    private static final DetailLevels TREES =
            DetailLevels.builder().add(7, 50, 9).add(7, 20, 8).add(8, 1, 0).build();

    private final Studio studio = new Studio();

    private static List<Integer> meshes(DrawList list) {
        return IntStream.range(0, list.batchCount()).mapToObj(list::batchMesh).toList();
    }

    @Test
    void backToFrontABatchIsARunOfNeighboursWithOneKey() {
        long near = studio.box(1, 0, 0, -10);
        long far = studio.box(1, 0, 0, -40);
        long middle = studio.box(0, 0, 0, -20);
        long behindMiddle = studio.box(1, 0, 0, -30);
        studio.cameras.setBackToFront(studio.camera, true);
        assertThat(studio.draw()).containsExactly(far, behindMiddle, middle, near);
        assertThat(meshes(studio.list())).containsExactly(1, 0, 1);

        studio.transforms.setPosition(middle, 0, 0, -25);
        studio.draw();
        assertThat(studio.chain.instances().writtenCount()).isOne();
        studio.transforms.setPosition(middle, 0, 0, -5);
        assertThat(studio.draw()).containsExactly(far, behindMiddle, near, middle);

        studio.cameras.setBackToFront(studio.camera, false);
        assertThat(studio.draw()).startsWith(middle);
    }

    @Test
    void spritesAtOneDepthGoByKeyAndThenByIndexOnEitherSideOfTheEye() {
        studio.cameras.setOrthographic(studio.camera, 99, 99, -99, 99, DepthRange.ZERO_TO_ONE);
        studio.cameras.setBackToFront(studio.camera, true);
        long nearest = studio.box(0, 0, 0, 9);
        long behind = studio.box(0, 0, 0, 5);
        long other = studio.box(1, 0, 0, 0);
        long first = studio.box(0, 3, 0, 0);
        long second = studio.box(0, -3, 0, 0);
        long ahead = studio.box(2, 0, 0, -5);
        studio.hierarchy.setParent(first, studio.transforms.create());
        assertThat(studio.draw()).containsExactly(ahead, first, second, other, behind, nearest);
    }

    @Test
    void eachCameraPicksItsOwnLevelAndTheEntityKeepsItsKey() {
        long tree = studio.box(7, 0, 0, -20);
        long zoomed = studio.cameras.create();
        long shadow = studio.cameras.create();
        studio.cameras.setDetailLevels(studio.camera, TREES, 1);
        studio.cameras.setDetailLevels(zoomed, TREES, 2);
        studio.cameras.setDetailLevels(shadow, TREES, 0.25f);
        studio.draw();
        assertThat(meshes(studio.list())).containsExactly(8);
        assertThat(meshes(studio.cameras.drawList(zoomed))).containsExactly(7);
        assertThat(meshes(studio.cameras.drawList(shadow))).containsExactly(9);
        assertThat(studio.renderables.mesh(tree)).isEqualTo(7);

        studio.transforms.setPosition(tree, 0, 0, -19);
        studio.draw();
        assertThat(meshes(studio.list())).containsExactly(7);
    }

    @Test
    void snapshotsAndSavesKeepTheOrderAndTheLevels() throws SaveException {
        studio.box(7, 0, 0, -30);
        studio.box(7, 0, 0, -60);
        studio.cameras.setBackToFront(studio.camera, true);
        studio.cameras.setDetailLevels(studio.camera, TREES, 2);
        WorldSnapshot snapshot = new WorldSnapshot();
        studio.world.snapshot(snapshot);
        studio.cameras.setBackToFront(studio.camera, false);
        studio.cameras.setDetailLevels(studio.camera, DetailLevels.NONE, 1);
        studio.draw();
        assertThat(meshes(studio.list())).containsExactly(7);
        studio.world.restore(snapshot);
        studio.draw();
        assertThat(meshes(studio.list())).containsExactly(8, 7);

        SaveFormat format = SaveFormat.builder().build();
        World loaded = new World();
        long camera = format.load(loaded, format.toBytes(studio.world))[0];
        Studio.draw(loaded);
        assertThat(meshes(Cameras.of(loaded).drawList(camera))).containsExactly(8, 7);
        assertThat(Cameras.of(loaded).isBackToFront(camera)).isTrue();
        assertThat(Cameras.of(loaded).detailReach(camera)).isEqualTo(2);
        assertThat(Cameras.of(loaded).detailLevels(camera).meshAt(7, 50)).isEqualTo(9);
    }

    @Test
    void badLevelsAreRefusedAndChangeNothing() {
        DetailLevels.Builder builder = DetailLevels.builder().add(1, 0, 2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.add(1, -0f, 3))
                .withMessageContaining("already");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.add(-1, 5, 3))
                .withMessageContaining("keys");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.add(1, 5, 1 << 20))
                .withMessageContaining("keys");
        for (float bad : new float[] {-1, Float.NaN, Float.POSITIVE_INFINITY}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder.add(1, bad, 3))
                    .withMessageContaining("distance");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> studio.cameras.setDetailLevels(studio.camera, TREES, bad))
                    .withMessageContaining("reach");
        }
        assertThat(builder.build().meshAt(1, Float.POSITIVE_INFINITY)).isEqualTo(2);
        assertThat(studio.cameras.detailLevels(studio.camera)).isSameAs(DetailLevels.NONE);
    }
}
