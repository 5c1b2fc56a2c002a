package dev.orrery.bench;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.List;
import org.junit.jupiter.api.Test;

class FindersTest {
    @Test
    void allGiveTheSameAnswersAndOneThatIsAheadIsFoundOut() {
        List<Finder> finders = QueryComparisons.finders(FrameScene.GAME.cutTo(300));
        assertThatNoException().isThrownBy(() -> QueryComparisons.check(finders));
        finders.get(1).tick();
        assertThatIllegalStateException().isThrownBy(() -> QueryComparisons.check(finders));
    }
}
