package dev.orrery.bench;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RigContendersTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void orreryAndItsPeerGiveTheSamePalettesInEveryTick(boolean fading) {
        try (OrreryRigs orrery = new OrreryRigs(3, fading)) {
            assertThatCode(() -> AnimationComparisons.checkAgreement(
                            orrery, new GdxRigs(3, fading), RigScript.FADE_TICKS + 50))
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void beingOneTickAheadIsCaught() {
        try (OrreryRigs orrery = new OrreryRigs(3, false)) {
            orrery.tick();
            assertThatIllegalStateException()
                    .isThrownBy(() -> AnimationComparisons.checkAgreement(orrery, new GdxRigs(3, false), 1))
                    .withMessageContaining("differ");
        }
    }
}
