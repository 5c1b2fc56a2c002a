package dev.orrery.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.orrery.render.Renderables;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FrameContendersTest {
    static List<FrameScene> scenes() {
        return FrameScene.ALL;
    }

    static List<String> editors() {
        return EditComparisons.EDITORS;
    }

    @ParameterizedTest
    @MethodSource("scenes")
    void orreryAndItsPeerDrawTheSameInEveryTick(FrameScene whole) {
        FrameScene scene = whole.cutTo(3000);
        try (OrreryFrame orrery = new OrreryFrame(scene)) {
            assertThat(FrameComparisons.checkAgreement(orrery, new JomlFrame(scene), 50))
                    .isGreaterThan(1000);
        }
    }

    @Test
    void aMissingInstanceIsCaught() {
        try (OrreryFrame orrery = new OrreryFrame(FrameScene.ROOM)) {
            for (int prop = 0; prop < 20; prop++) {
                Renderables.of(orrery.world).setHidden(orrery.things[prop], true);
            }
            assertThatIllegalStateException()
                    .isThrownBy(() -> FrameComparisons.checkAgreement(orrery, new JomlFrame(FrameScene.ROOM), 1))
                    .withMessageContaining("Only one contender sees");
        }
    }

    @Test
    void aWrongMatrixIsCaught() {
        try (OrreryFrame orrery = new OrreryFrame(FrameScene.ROOM)) {
            for (int prop = 0; prop < 20; prop++) {
                orrery.transforms.setScale(orrery.things[prop], 1, 1.01f, 1);
            }
            assertThatIllegalStateException()
                    .isThrownBy(() -> FrameComparisons.checkAgreement(orrery, new JomlFrame(FrameScene.ROOM), 1))
                    .withMessageContaining("differently");
        }
    }

    @ParameterizedTest
    @MethodSource("editors")
    void everyEditorHoldsTheSameEntitiesAfterTheSameEdits(String who) {
        try (Editor editor = EditComparisons.editors().get(who).get()) {
            assertThatCode(() -> EditComparisons.check(who, editor)).doesNotThrowAnyException();
        }
    }
}
