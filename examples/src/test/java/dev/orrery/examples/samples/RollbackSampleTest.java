package dev.orrery.examples.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.transform.Transforms;
import org.junit.jupiter.api.Test;

class RollbackSampleTest {
    @Test
    void bothPeersRollBackAndAgreeOnEveryDigest() {
        assertThat(Printed.by(RollbackSample::main))
                .hasSize(2)
                .allMatch(line -> line.matches(".* back \\d\\d+ times.* compared: \\d{3}, different: 0\\."));
    }

    @Test
    void theDigestsShowAPeerThatHasGoneItsOwnWay() {
        try (RollbackSample match = new RollbackSample()) {
            Peer cheat = match.peers.get(0);
            Transforms.of(cheat.world).setPosition(cheat.ships[0], 0, 1e-6f, 0);

            match.play(60);

            assertThat(match.peers).allMatch(peer -> peer.compared > 0 && peer.different == peer.compared);
        }
    }
}
