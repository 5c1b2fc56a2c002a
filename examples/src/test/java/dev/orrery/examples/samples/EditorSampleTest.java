package dev.orrery.examples.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.transform.LocalTransform;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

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
    void undoingADeleteRestoresTheSubtreeInItsPlaceWithTheSameBits() {
        editor.transforms.setRotation(table, new Quaternionf().rotationXYZ(0.3f, 0.7f, 1.1f));
        editor.reparent(lamp, table);
        editor.add("chair", 7, 0, 0);
        String before = editor.outline();
        float[] lampPose = pose(lamp);

        editor.delete(table);
        assertThat(editor.outline().lines()).containsExactly("cup at 4.0 1.0 -2.0", "chair at 7.0 0.0 0.0");
        editor.undo();

        assertThat(editor.outline()).isEqualTo(before);
        assertThat(editor.world.isAlive(lamp)).isFalse();
        assertThat(pose(editor.current(lamp))).isEqualTo(lampPose);
        assertThat(editor.trash.entityCount()).isZero();
    }

    @Test
    void earlierStepsAreUndoneOnEntitiesThatWereDeletedAndRestoredTwice() {
        String before = editor.outline();
        editor.reparent(cup, table);
        editor.reparent(cup, lamp);
        long copy = editor.duplicate(lamp);
        editor.delete(cup);
        editor.undo();
        for (long entity : new long[] {editor.current(cup), lamp, table, copy}) {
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
        assertThat(editor.pick(280, 200)).isEqualTo(editor.current(lamp));
    }

    @Test
    void undoingMoreThanWasDoneLeavesAnEmptyScene() {
        for (int i = 0; i < 4; i++) {
            editor.undo();
        }
        assertThat(editor.outline()).isEmpty();
        assertThat(editor.world.entityCount()).isOne();
    }

    @Test
    void mainPrintsTheOutlineBeforeAndAfterUndoing() {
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
                        "cup at 4.0 1.0 0.0");
    }

    private float[] pose(long entity) {
        float[] pose = new float[LocalTransform.FLOATS];
        editor.transforms.pose(entity, pose, 0);
        return pose;
    }
}
