package dev.orrery.examples.samples;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Two {@link Peer}s over a link with delay and jitter. Each predicts the other's input, and rolls back when it was wrong. */
public final class RollbackSample implements AutoCloseable {
    private static final int LEAST_DELAY = 3;
    /** The most steps by which a message may be later still, so that messages overtake each other. */
    private static final int JITTER = 5;

    final List<Peer> peers = List.of(new Peer(0), new Peer(1));

    private final Random random = new Random(1);
    private final List<InFlight> link = new ArrayList<>();
    private final int[] keys = new int[2];
    private long now;

    private record InFlight(long arrival, Peer receiver, Peer.Message message) {}

    RollbackSample() {}

    /** Plays for ten seconds. */
    public static void main(String[] arguments) {
        try (RollbackSample match = new RollbackSample()) {
            match.play(600);
            for (Peer peer : match.peers) {
                System.out.println("Peer " + peer.player + " rolled back " + peer.rollbacks + " times, and replayed "
                        + peer.replayedSteps + " steps. Digests compared: " + peer.compared + ", different: "
                        + peer.different + ".");
            }
        }
    }

    void play(int steps) {
        for (long end = now + steps; now < end; now++) {
            link.stream().filter(each -> each.arrival == now).forEach(each -> each.receiver.receive(each.message));
            link.removeIf(each -> each.arrival == now);
            for (Peer peer : peers) {
                if (random.nextInt(12) == 0) {
                    keys[peer.player] = random.nextInt(Peer.ALL_KEYS + 1);
                }
                long arrival = now + LEAST_DELAY + random.nextInt(JITTER + 1);
                link.add(new InFlight(arrival, peers.get(1 - peer.player), peer.step(keys[peer.player])));
            }
        }
    }

    @Override
    public void close() {
        peers.forEach(Peer::close);
    }
}
