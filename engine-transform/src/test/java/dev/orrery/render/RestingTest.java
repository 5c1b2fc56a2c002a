package dev.orrery.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.render.internal.index.SpatialIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The costs of a world that stands still, counted in steps. */
class RestingTest {
    private static final int SIDE = 150;

    private final Studio studio = new Studio();
    private final SpatialIndex index = RenderState.of(studio.world).index;
    private int ticks;

    /** Returns a square of boxes, 10 apart, with the camera in the middle. */
    private long[] square(boolean shuffled) {
        List<Integer> places =
                new ArrayList<>(IntStream.range(0, SIDE * SIDE).boxed().toList());
        if (shuffled) {
            Collections.shuffle(places, new Random(1));
        }
        return places.stream()
                .mapToLong(place -> studio.box(0, 10 * (place % SIDE - SIDE / 2), 0, 10 * (place / SIDE - SIDE / 2)))
                .toArray();
    }

    private List<Long> drawFromANewPlace() {
        studio.transforms.setPosition(studio.camera, 0, ++ticks % 2, 0);
        return studio.draw();
    }

    /** Returns the most entities that came to rest in one tick. */
    private int letRest() {
        int most = 0;
        drawFromANewPlace();
        for (int tick = 0; tick < 400 && index.moverCount() > 0; tick++) {
            int before = index.moverCount();
            drawFromANewPlace();
            most = Math.max(most, before - index.moverCount());
        }
        assertThat(index.moverCount()).isZero();
        return most;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cullingCostsByWhatIsNearTheViewInAnyOrderOfCreation(boolean shuffled) {
        square(shuffled);
        List<Long> whileLoose = studio.draw();

        assertThat(letRest()).isLessThan(1024 + Long.SIZE);

        assertThat(drawFromANewPlace()).hasSizeGreaterThan(100).containsExactlyInAnyOrderElementsOf(whileLoose);
        assertThat(studio.chain.culling().testedCount()).isLessThan(SIDE * SIDE / 20);
    }

    @Test
    void aFewHugeBoxesDoNotBringTheirNeighboursIntoTheTest() {
        long[] boxes = square(true);
        for (int i = 0; i < boxes.length; i += 100) {
            studio.transforms.setScale(boxes[i], 5000, 1, 5000);
        }
        letRest();

        assertThat(drawFromANewPlace()).contains(boxes[0], boxes[100]);
        assertThat(studio.chain.culling().testedCount()).isLessThan(SIDE * SIDE / 20);
    }

    @Test
    void entitiesThatStartToMoveAreTestedUntilTheyRestAndDisturbNoOthers() {
        long[] boxes = square(true);
        letRest();
        int tested = studio.chain.culling().testedCount();

        for (int i = 0; i < 200; i++) {
            studio.transforms.setPosition(boxes[i], 5000 + i, 0, 0);
        }
        studio.transforms.setPosition(boxes[200], 0, 0, -50);

        assertThat(drawFromANewPlace()).contains(boxes[200]).doesNotContain(boxes[0]);
        assertThat(studio.chain.bounds().resolvedCount()).isEqualTo(201);
        assertThat(index.moverCount()).isEqualTo(201);
        assertThat(studio.chain.culling().testedCount()).isBetween(201, tested + 201);
        letRest();
        assertThat(drawFromANewPlace()).contains(boxes[200]).doesNotContain(boxes[0]);
    }

    @Test
    void whenMuchOfTheWorldMovesAtOnceAllIsStillFoundAndComesToRestAgain() {
        long[] boxes = square(true);
        studio.renderables.setHidden(boxes[1], true);
        letRest();
        List<Long> before = drawFromANewPlace();

        for (int i = 0; i < boxes.length; i += 3) {
            studio.transforms.setScale(boxes[i], 1, 0.99f, 1);
        }

        assertThat(drawFromANewPlace()).containsExactlyInAnyOrderElementsOf(before);
        assertThat(index.moverCount())
                .as("none is left to take out of the tree")
                .isEqualTo(boxes.length - 1);
        letRest();
        assertThat(drawFromANewPlace()).containsExactlyInAnyOrderElementsOf(before);
        assertThat(studio.chain.culling().testedCount()).isLessThan(SIDE * SIDE / 20);
        before.forEach(studio.world::destroy);
        assertThat(drawFromANewPlace()).isEmpty();
    }

    @Test
    void anEntityAtRestKeepsItsLayersWhenMuchOfTheWorldMovesAtOnce() {
        long[] crowd = studio.boxes(5000, 0, 0, 500);
        long parent = studio.transforms.create();
        long seen = studio.childBox(parent);
        long unseen = studio.childBox(parent);
        studio.transforms.setPosition(parent, 0, 0, -50);
        studio.renderables.setLayers(unseen, 2);
        studio.cameras.setLayers(studio.camera, 1);
        letRest();
        // Its chunk's only mover then has a layer that the other lacks.
        studio.renderables.setBounds(seen, -2, -2, -2, 2, 2, 2);
        assertThat(drawFromANewPlace()).containsExactly(seen);

        for (long box : crowd) {
            studio.move(box, 1, 0, 0);
        }

        assertThat(drawFromANewPlace()).containsExactly(seen);
        assertThat(index.moverCount()).isEqualTo(crowd.length + 2);
    }

    @Test
    void thousandsOfEntitiesAtOnePointAreAllFoundAndAllForgotten() {
        long[] boxes = studio.boxes(3000, 0, 0, -50);
        letRest();
        assertThat(drawFromANewPlace()).hasSize(3000).doesNotHaveDuplicates();

        for (int i = 1; i < boxes.length; i++) {
            studio.world.destroy(boxes[i]);
        }
        assertThat(studio.draw()).containsExactly(boxes[0]);
    }

    @Test
    void aMeshThatIsSetAfterTheCullingShowsInTheSameFrameForAnEntityAtRest() {
        long box = studio.boxes(1000, 0, 0, -50)[500];
        letRest();

        studio.renderables.setMesh(box, 3);
        studio.chain.instances().resolve(studio.world);

        assertThat(studio.list().batchMesh(1)).isEqualTo(3);
        assertThat(studio.list().entity(999)).isEqualTo(box);
    }

    @Test
    void aChunkThatHasBeenComputedWholeStillFollowsHidingAndOverflow() {
        long parent = studio.transforms.create();
        long[] boxes = {studio.childBox(parent), studio.childBox(parent)};
        studio.transforms.setPosition(parent, 0, 0, -50);
        assertThat(studio.draw()).hasSize(2);

        studio.renderables.setHidden(parent, true);
        assertThat(studio.draw()).isEmpty();
        studio.renderables.setHidden(parent, false);
        studio.transforms.setScale(parent, 1e20f, 1, 1);
        assertThat(studio.draw()).hasSize(2);

        studio.transforms.setScale(boxes[1], 1e20f, 1, 1);
        assertThat(studio.draw()).containsExactly(boxes[0]);
        studio.transforms.setScale(boxes[1], 1, 1, 1);
        assertThat(studio.draw()).hasSize(2);
    }
}
