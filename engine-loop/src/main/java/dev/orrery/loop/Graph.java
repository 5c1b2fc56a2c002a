package dev.orrery.loop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;

/** A directed graph over the numbers from zero. Nothing here recurses, so a path may be of any length. */
final class Graph {
    private static final int NONE = -1;

    private int nodes;
    private int edges;
    /** For each node, its newest edge. */
    private int[] newest;
    /** For each edge, the one that its node got before it. */
    private int[] older = new int[8];

    private int[] target = new int[8];

    Graph(int nodes) {
        this.nodes = nodes;
        newest = new int[nodes];
        Arrays.fill(newest, NONE);
    }

    Graph copy() {
        Graph copy = new Graph(0);
        copy.nodes = nodes;
        copy.edges = edges;
        copy.newest = newest.clone();
        copy.older = older.clone();
        copy.target = target.clone();
        return copy;
    }

    int size() {
        return nodes;
    }

    void add(int from, int to) {
        if (edges == target.length) {
            target = Arrays.copyOf(target, 2 * edges);
            older = Arrays.copyOf(older, 2 * edges);
        }
        target[edges] = to;
        older[edges] = newest[from];
        newest[from] = edges++;
    }

    /** Joins each of some nodes to each of some others through a new node, which it returns. */
    int addHub(List<Integer> from, List<Integer> to) {
        if (nodes == newest.length) {
            newest = Arrays.copyOf(newest, 2 * nodes + 1);
        }
        int hub = nodes++;
        newest[hub] = NONE;
        from.forEach(node -> add(node, hub));
        to.forEach(node -> add(hub, node));
        return hub;
    }

    void forEachNext(int node, IntConsumer action) {
        for (int edge = newest[node]; edge != NONE; edge = older[edge]) {
            action.accept(target[edge]);
        }
    }

    /**
     * Returns the strongly connected components, by Tarjan's method. Each is sorted, and comes after all that it has an
     * edge to.
     */
    List<int[]> components() {
        List<int[]> components = new ArrayList<>();
        int[] pending = Arrays.copyOf(newest, nodes);
        // A node's height on the stack, from 1. Once it has its component, it is too high to lower any other.
        int[] low = new int[nodes];
        int[] stack = new int[nodes];
        int[] path = new int[nodes];
        int height = 0;
        for (int root = 0; root < nodes; root++) {
            path[0] = root;
            for (int depth = low[root] == 0 ? 0 : -1; depth >= 0; ) {
                int node = path[depth];
                if (low[node] == 0) {
                    stack[height++] = node;
                    low[node] = height;
                }
                int edge = pending[node];
                if (edge == NONE) {
                    depth--;
                    int bottom = low[node] - 1;
                    if (stack[bottom] == node) {
                        int[] component = Arrays.copyOfRange(stack, bottom, height);
                        Arrays.sort(component);
                        components.add(component);
                        while (height > bottom) {
                            low[stack[--height]] = Integer.MAX_VALUE;
                        }
                    }
                } else if (low[target[edge]] == 0) {
                    path[++depth] = target[edge];
                } else {
                    low[node] = Math.min(low[node], low[target[edge]]);
                    pending[node] = older[edge];
                }
            }
        }
        return components;
    }

    /** Returns the nodes along the edges, the lowest first where there is a choice. A cycle makes the answer short. */
    int[] sorted() {
        int[] waits = new int[nodes];
        for (int edge = 0; edge < edges; edge++) {
            waits[target[edge]]++;
        }
        PriorityQueue<Integer> ready = new PriorityQueue<>();
        for (int node = 0; node < nodes; node++) {
            if (waits[node] == 0) {
                ready.add(node);
            }
        }
        int[] sorted = new int[nodes];
        int count = 0;
        while (!ready.isEmpty()) {
            int node = ready.remove();
            sorted[count++] = node;
            for (int edge = newest[node]; edge != NONE; edge = older[edge]) {
                if (--waits[target[edge]] == 0) {
                    ready.add(target[edge]);
                }
            }
        }
        return Arrays.copyOf(sorted, count);
    }

    /** Returns where each node is in an order of all. */
    static int[] ranks(int[] sorted) {
        int[] ranks = new int[sorted.length];
        for (int i = 0; i < sorted.length; i++) {
            ranks[sorted[i]] = i;
        }
        return ranks;
    }

    /**
     * Returns the graph without the edges that a longer path implies. It follows 64 nodes at a time, a bit for each, and
     * only as far as their own edges go.
     */
    Graph reduced(int[] sorted) {
        Graph reduced = new Graph(nodes);
        int[] ranks = ranks(sorted);
        long[] direct = new long[nodes];
        long[] indirect = new long[nodes];
        for (int start = 0; start < nodes; start += Long.SIZE) {
            int last = start;
            for (int at = start; at < Math.min(nodes, start + Long.SIZE); at++) {
                for (int edge = newest[sorted[at]]; edge != NONE; edge = older[edge]) {
                    direct[ranks[target[edge]]] |= 1L << (at - start);
                    last = Math.max(last, ranks[target[edge]]);
                }
            }
            for (int at = start; at <= last; at++) {
                for (long kept = direct[at] & ~indirect[at]; kept != 0; kept &= kept - 1) {
                    reduced.add(sorted[start + Long.numberOfTrailingZeros(kept)], sorted[at]);
                }
                long reaching = direct[at] | indirect[at];
                direct[at] = 0;
                indirect[at] = 0;
                for (int edge = newest[sorted[at]]; reaching != 0 && edge != NONE; edge = older[edge]) {
                    if (ranks[target[edge]] <= last) {
                        indirect[ranks[target[edge]]] |= reaching;
                    }
                }
            }
        }
        return reduced;
    }
}
