package dev.orrery.loop;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/** The rules of order, applied to one pair after another: slow and plain, to compare the loop with. */
final class PairwiseOrdering {
    /** In order of registration. */
    private final List<EngineSystem> systems;
    /** For each system, all that run after it. */
    private final List<BitSet> later = new ArrayList<>();

    /** For each system, where in the order those are that it waits for directly. */
    final List<List<Integer>> predecessors = new ArrayList<>();

    private final List<BitSet> explicit = new ArrayList<>();
    private final List<int[]> ambiguous = new ArrayList<>();

    PairwiseOrdering(List<EngineSystem> systems) {
        this.systems = systems;
        for (int i = 0; i < systems.size(); i++) {
            later.add(new BitSet());
            explicit.add(new BitSet());
            predecessors.add(new ArrayList<>());
        }
    }

    void addExplicit(EngineSystem first, EngineSystem second) {
        int a = systems.indexOf(first);
        int b = systems.indexOf(second);
        if (a == b || precedes(b, a)) {
            StringJoiner cycle = new StringJoiner("' before '", "'", "'").add(first.name());
            for (int at = b; at != a; at = stepToward(at, a)) {
                cycle.add(systems.get(at).name());
            }
            throw new IllegalArgumentException(
                    "The explicit order has a cycle: " + cycle.add(first.name()) + ". Remove one of these edges.");
        }
        explicit.get(a).set(b);
        connect(a, b);
    }

    private int stepToward(int from, int goal) {
        return explicit.get(from).stream()
                .filter(next -> next == goal || precedes(next, goal))
                .findFirst()
                .orElseThrow();
    }

    /** Adds the edges that access implies. Call it once, after the explicit ones. */
    void addImplied() {
        List<BitSet> stated = later.stream().map(bits -> (BitSet) bits.clone()).toList();
        int count = systems.size();
        for (int writer = 0; writer < count; writer++) {
            for (int reader = 0; reader < count; reader++) {
                if (feeds(writer, reader) && !precedes(reader, writer)) {
                    connect(writer, reader);
                }
            }
        }
        for (int a = 0; a < count; a++) {
            for (int b = 0; b < count; b++) {
                // Either no rule orders the two, or a reader goes first only because registration broke a cycle.
                boolean open = a < b && conflict(a, b) && !precedes(a, b) && !precedes(b, a);
                if (open || (feeds(b, a) && precedes(a, b) && !stated.get(a).get(b))) {
                    ambiguous.add(new int[] {a, b});
                }
            }
        }
        for (int a = 0; a < count; a++) {
            for (int b = a + 1; b < count; b++) {
                if (conflict(a, b) && !precedes(b, a)) {
                    connect(a, b);
                }
            }
        }
    }

    /** Returns the systems in the order of their updates, and gives each its direct predecessors. */
    List<EngineSystem> sorted() {
        List<EngineSystem> sorted = new ArrayList<>();
        BitSet left = new BitSet();
        left.set(0, systems.size());
        while (!left.isEmpty()) {
            int next = left.stream()
                    .filter(b -> left.stream().noneMatch(a -> precedes(a, b)))
                    .findFirst()
                    .orElseThrow();
            left.clear(next);
            sorted.add(systems.get(next));
            BitSet direct = (BitSet) later.get(next).clone();
            later.get(next).stream().forEach(between -> direct.andNot(later.get(between)));
            direct.stream().forEach(b -> predecessors.get(b).add(sorted.size() - 1));
        }
        return sorted;
    }

    /** Returns the ambiguous pairs, each in the order in which it runs. */
    List<Schedule.Ambiguity> ambiguous() {
        return ambiguous.stream()
                .map(pair -> precedes(pair[0], pair[1]) ? pairOf(pair[0], pair[1]) : pairOf(pair[1], pair[0]))
                .toList();
    }

    private Schedule.Ambiguity pairOf(int first, int second) {
        return new Schedule.Ambiguity(systems.get(first), systems.get(second));
    }

    private boolean feeds(int writer, int reader) {
        return writer != reader
                && systems.get(writer)
                        .access()
                        .writesWhatIsReadBy(systems.get(reader).access());
    }

    private boolean conflict(int a, int b) {
        return systems.get(a).access().conflictsWith(systems.get(b).access());
    }

    private boolean precedes(int a, int b) {
        return later.get(a).get(b);
    }

    private void connect(int first, int second) {
        if (precedes(first, second)) {
            return;
        }
        for (int i = 0; i < systems.size(); i++) {
            if (i == first || precedes(i, first)) {
                later.get(i).set(second);
                later.get(i).or(later.get(second));
            }
        }
    }
}
