package dev.orrery.examples.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.ecs.SaveException;
import dev.orrery.transform.LocalTransform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorSampleTest {
    private final EditorSample editor = new EditorSample();
    private final long cup = editor.add("cup", 4, 1, -2);
    private final long table = editor.add("table", 4, 0, 0);
    private final long lamp = editor.add("lamp", 1, 2, 3);

    @Test
    void reparentingUnderATurnedAndScaledParentLeavesTheEntityWhereItIs() {
        editor.transforms.setRotation(table, new Quaternionf().rotationY((float) (Math.PI / 2)));
        editor.transforms.setScale(table, 2, 2, 2);

        assertThat(editor.reparent(cup, table)).isTrue();

        assertThat(editor.hierarchy.parent(cup)).isEqualTo(table);
        // The table's X points along the world's -Z, and its unit is 2.
        assertThat(editor.transforms.position(cup, new Vector3f()).distance(1, 0.5f, 0))
                .isLessThan(1e-5f);
        Matrix4x3f matrix = editor.transforms.freshWorldMatrix(cup, new Matrix4x3f());
        assertThat(matrix.equals(new Matrix4x3f().translation(4, 1, -2), 1e-5f))
                .as("%s", matrix)
                .isTrue();
    }

    @Test
    void undoRestoresTheOrderAndTheBitsOfAPoseThatShearHadChanged() {
        editor.transforms.setScale(table, 1, 3, 7);
        editor.transforms.setRotation(cup, new Quaternionf().rotationXYZ(0.3f, 0.7f, 1.1f));
        float[] before = pose(cup);

        assertThat(editor.reparent(cup, table)).isFalse();
        assertThat(pose(cup)).isNotEqualTo(before);
        editor.undo();

        assertThat(pose(cup)).isEqualTo(before);
        assertThat(editor.outline().lines())
                .containsExactly("cup at 4.0 1.0 -2.0", "table at 4.0 0.0 0.0", "lamp at 1.0 2.0 3.0");
    }

    @Test
    void aDuplicateIsTheNextSiblingWithItsOwnSubtreeUntilItIsUndone() {
        editor.reparent(cup, table);
        long copy = editor.duplicate(table);
        editor.transforms.setPosition(copy, 9, 0, 0);
        assertThat(editor.outline().lines())
                .containsExactly(
                        "table at 4.0 0.0 0.0",
                        "  cup at 4.0 1.0 -2.0",
                        "table at 9.0 0.0 0.0",
                        "  cup at 9.0 1.0 -2.0",
                        "lamp at 1.0 2.0 3.0");

        long copiedCup = editor.hierarchy.firstChild(copy);
        editor.undo();
        assertThat(editor.world.isAlive(copiedCup)).isFalse();
        assertThat(editor.outline().lines())
                .containsExactly("table at 4.0 0.0 0.0", "  cup at 4.0 1.0 -2.0", "lamp at 1.0 2.0 3.0");
    }

    @Test
    void undoingADeleteRestoresTheSubtreeInItsPlaceWithTheSameIdsAndBits() {
        editor.transforms.setRotation(table, new Quaternionf().rotationXYZ(0.3f, 0.7f, 1.1f));
        editor.reparent(lamp, table);
        editor.add("chair", 7, 0, 0);
        String before = editor.outline();
        float[] lampPose = pose(lamp);

        editor.delete(table);
        assertThat(editor.outline().lines()).containsExactly("cup at 4.0 1.0 -2.0", "chair at 7.0 0.0 0.0");
        editor.undo();

        assertThat(editor.outline()).isEqualTo(before);
        assertThat(editor.hierarchy.parent(lamp)).isEqualTo(table);
        assertThat(pose(lamp)).isEqualTo(lampPose);
    }

    @Test
    void earlierStepsAreUndoneOnEntitiesThatWereDeletedAndRestoredTwice() {
        String before = editor.outline();
        editor.reparent(cup, table);
        editor.reparent(cup, lamp);
        long copy = editor.duplicate(lamp);
        editor.delete(cup);
        editor.undo();
        for (long entity : new long[] {cup, lamp, table, copy}) {
            editor.delete(entity);
        }
        assertThat(editor.outline()).isEmpty();

        for (int i = 0; i < 7; i++) {
            editor.undo();
        }
        assertThat(editor.outline()).isEqualTo(before);
        for (int i = 0; i < 3; i++) {
            editor.undo();
        }
        assertThat(editor.world.entityCount()).isEqualTo(2); // the scene's root and the camera
    }

    @Test
    void aRefusedCycleLeavesNoStepToUndo() {
        editor.reparent(lamp, table);
        assertThatIllegalArgumentException().isThrownBy(() -> editor.reparent(table, lamp));
        editor.undo();
        assertThat(editor.hierarchy.parent(lamp)).isEqualTo(editor.scene);
    }

    @Test
    void aClickPicksTheNearestAndARectangleAllThatItTouches() {
        // A unit is 20 pixels, and the origin is at 200.
        assertThat(editor.pick(280, 200)).isEqualTo(table);
        assertThat(editor.pick(280, 180)).isEqualTo(cup);
        assertThat(editor.pick(100, 100)).isZero();
        assertThat(editor.pickAll(300, 220, 260, 100)).containsExactly(cup, table);

        editor.transforms.setPosition(lamp, 4, 0, 3);
        assertThat(editor.pick(280, 200)).isEqualTo(lamp);
        editor.delete(lamp);
        assertThat(editor.pick(280, 200)).isEqualTo(table);
        editor.undo();
        assertThat(editor.pick(280, 200)).isEqualTo(lamp);
    }

    @Test
    void undoingMoreThanWasDoneLeavesAnEmptyScene() {
        for (int i = 0; i < 4; i++) {
            editor.undo();
        }
        assertThat(editor.outline()).isEmpty();
        assertThat(editor.world.entityCount()).isEqualTo(2); // the scene's root and the camera
    }

    @Test
    void undoLeavesTheViewAloneAndForgetsTheOldestSteps() {
        for (int i = 0; i < EditorSample.UNDO_STEPS + 5; i++) {
            editor.duplicate(cup);
        }
        editor.transforms.setPosition(editor.camera, 4, 0, 50);
        for (int i = 0; i < EditorSample.UNDO_STEPS + 5; i++) {
            editor.undo();
        }
        assertThat(editor.outline().lines()).hasSize(3 + 5);
        assertThat(editor.pick(200, 200)).isEqualTo(table);
    }

    @Test
    void aSavedSceneReplacesThatOfAnotherEditorUntilThatIsUndone(@TempDir Path folder) throws IOException {
        editor.reparent(cup, table);
        editor.duplicate(table);
        editor.save(folder.resolve("scene"));
        EditorSample other = new EditorSample();
        long chair = other.add("chair", 4, 0, 9);

        other.load(folder.resolve("scene"));
        assertThat(other.outline()).isEqualTo(editor.outline());
        assertThat(other.hierarchy.childCount(other.pick(280, 200))).isOne();

        other.undo();
        assertThat(other.outline().lines()).containsExactly("chair at 4.0 0.0 9.0");
        assertThat(other.pick(280, 200)).isEqualTo(chair);
    }

    @Test
    void aBadFileLeavesTheSceneAndNoStepToUndo(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("scene"), "no scene");
        assertThatThrownBy(() -> editor.load(file)).isInstanceOf(SaveException.class);
        editor.undo();
        assertThat(editor.outline().lines()).containsExactly("cup at 4.0 1.0 -2.0", "table at 4.0 0.0 0.0");
    }

    @Test
    void mainPrintsTheOutlineAfterEditingUndoingAndLoading() {
        assertThat(Printed.by(EditorSample::main))
                .containsExactly(
                        "table at 4.0 0.0 0.0",
                        "  cup at 4.0 1.0 0.0",
                        "table at 8.0 0.0 0.0",
                        "  cup at 8.0 1.0 0.0",
                        "",
                        "table at 8.0 0.0 0.0",
                        "  cup at 8.0 1.0 0.0",
                        "",
                        "table at 4.0 0.0 0.0",
                        "cup at 4.0 1.0 0.0",
                        "",
                        "table at 8.0 0.0 0.0",
                        "  cup at 8.0 1.0 0.0");
    }

    private float[] pose(long entity) {
        float[] pose = new float[LocalTransform.FLOATS];
        editor.transforms.pose(entity, pose, 0);
        return pose;
    }
}
