package dev.orrery.loop;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Which of some nodes of an acyclic graph have a path to which, at two bits for each pair. A node goes by its index
 * among them.
 */
final class Closure {
    private final int[] members;
    private final BitSet[] later;
    private final BitSet[] earlier;

    /** The members are sorted, and no path between two of them leaves them. The ranks grow along the edges. */
    Closure(Graph graph, int[] ranks, int[] members) {
        this.members = members;
        later = new BitSet[members.length];
        earlier = new BitSet[members.length];
        Arrays.setAll(later, i -> new BitSet());
        Arrays.setAll(earlier, i -> new BitSet());
        int[] sorted = sortedBy(i -> ranks[members[i]]);
        for (int i = 0; i < sorted.length; i++) {
            int early = sorted[i];
            int late = sorted[sorted.length - 1 - i];
            graph.forEachNext(members[early], next -> inherit(earlier, Arrays.binarySearch(members, next), early));
            graph.forEachNext(members[late], next -> inherit(later, late, Arrays.binarySearch(members, next)));
        }
    }

    static Closure of(Graph graph) {
        return new Closure(
                graph,
                Graph.ranks(graph.sorted()),
                IntStream.range(0, graph.size()).toArray());
    }

    private static void inherit(BitSet[] rows, int heir, int from) {
        if (heir >= 0 && from >= 0 && !rows[heir].get(from)) {
            rows[heir].set(from);
            rows[heir].or(rows[from]);
        }
    }

    boolean precedes(int a, int b) {
        return later[a].get(b);
    }

    /** Puts a node before each of some others, except where that closes a cycle. It uses the set up. */
    void putBefore(int node, BitSet others) {
        others.clear(node);
        others.andNot(earlier[node]);
        others.andNot(later[node]);
        if (others.isEmpty()) {
            return;
        }
        BitSet gained = new BitSet();
        BitSet alreadyBefore = (BitSet) earlier[node].clone();
        for (int other = others.nextSetBit(0); other >= 0; other = others.nextSetBit(other + 1)) {
            if (!gained.get(other)) {
                gained.set(other);
                gained.or(later[other]);
                alreadyBefore.and(earlier[other]);
            }
        }
        gained.andNot(later[node]);
        BitSet gaining = (BitSet) earlier[node].clone();
        gaining.andNot(alreadyBefore);
        gaining.set(node);
        addToRows(later, gaining, gained);
        addToRows(earlier, gained, gaining);
    }

    private static void addToRows(BitSet[] rows, BitSet which, BitSet bits) {
        // Setting a bit costs about as much as merging eight words.
        int[] few = bits.cardinality() * 8 < bits.length() / Long.SIZE
                ? bits.stream().toArray()
                : null;
        for (int row = which.nextSetBit(0); row >= 0; row = which.nextSetBit(row + 1)) {
            if (few == null) {
                rows[row].or(bits);
            } else {
                for (int bit : few) {
                    rows[row].set(bit);
                }
            }
        }
    }

    /** Returns the indices in an order that every path follows. */
    int[] sorted() {
        int[] counts = Arrays.stream(earlier).mapToInt(BitSet::cardinality).toArray();
        return sortedBy(i -> counts[i]);
    }

    private int[] sortedBy(IntUnaryOperator key) {
        return IntStream.range(0, members.length)
                .boxed()
                .sorted(Comparator.comparingInt(key::applyAsInt))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Adds to a graph the fewest edges that give all these paths. */
    void addTo(Graph graph) {
        int[] sorted = sorted();
        for (int i = 0; i < sorted.length; i++) {
            BitSet left = (BitSet) later[sorted[i]].clone();
            for (int j = i + 1; !left.isEmpty(); j++) {
                if (left.get(sorted[j])) {
                    graph.add(members[sorted[i]], members[sorted[j]]);
                    left.clear(sorted[j]);
                    left.andNot(later[sorted[j]]);
                }
            }
        }
    }
}
