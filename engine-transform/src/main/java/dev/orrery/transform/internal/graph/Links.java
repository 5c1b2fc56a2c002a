package dev.orrery.transform.internal.graph;

import dev.orrery.ecs.ArrayChanges;
import java.util.Arrays;

/** Parents and ordered children, by entity index, with zero for none. It changes only with the world's structure. */
public final class Links {
    private static final int PARENT = 0;
    private static final int FIRST_CHILD = 1;
    private static final int NEXT = 2;
    /** The first child's is the last child, so that appending takes constant time. */
    private static final int PREVIOUS = 3;

    private static final int CHILD_COUNT = 4;
    private static final int FIELDS = 5;

    final ArrayChanges<int[]> changes = new ArrayChanges<>(int[]::new);
    int[] fields = new int[0];

    public int parent(int node) {
        return get(node, PARENT);
    }

    public int firstChild(int node) {
        return get(node, FIRST_CHILD);
    }

    public int nextSibling(int node) {
        return get(node, NEXT);
    }

    public int childCount(int node) {
        return get(node, CHILD_COUNT);
    }

    /** Returns the child at an index below the count, walking from the nearer end. */
    public int child(int parent, int index) {
        int fromEnd = childCount(parent) - index;
        int node = firstChild(parent);
        for (int steps = Math.min(index, fromEnd); steps > 0; steps--) {
            node = get(node, index <= fromEnd ? NEXT : PREVIOUS);
        }
        return node;
    }

    /** Returns the node after this one in a parents-first walk of a root's subtree, or zero. */
    public int nextInSubtree(int root, int node) {
        if (firstChild(node) != 0) {
            return firstChild(node);
        }
        for (int at = node; at != root && at != 0; at = parent(at)) {
            if (nextSibling(at) != 0) {
                return nextSibling(at);
            }
        }
        return 0;
    }

    /** Links a root under a parent, in front of one of its children, or with zero as the last. */
    void link(int node, int parent, int after) {
        int needed = (Math.max(node, parent) + 1) * FIELDS;
        if (needed > fields.length) {
            fields = Arrays.copyOf(fields, (needed / FIELDS + needed / FIELDS / 4 + 16) * FIELDS);
        }
        int first = firstChild(parent);
        int before = first == 0 ? node : get(after != 0 ? after : first, PREVIOUS);
        set(node, PARENT, parent);
        set(node, NEXT, after);
        set(node, PREVIOUS, before);
        if (after == first) {
            set(parent, FIRST_CHILD, node);
        } else {
            set(before, NEXT, node);
        }
        if (first != 0) {
            set(after != 0 ? after : first, PREVIOUS, node);
        }
        set(parent, CHILD_COUNT, childCount(parent) + 1);
    }

    void unlink(int node) {
        int parent = parent(node);
        if (parent == 0) {
            return;
        }
        int before = get(node, PREVIOUS);
        int after = nextSibling(node);
        if (firstChild(parent) == node) {
            set(parent, FIRST_CHILD, after);
        } else {
            set(before, NEXT, after);
        }
        if (firstChild(parent) != 0) {
            set(after != 0 ? after : firstChild(parent), PREVIOUS, before);
        }
        set(parent, CHILD_COUNT, childCount(parent) - 1);
        set(node, PARENT, 0);
        set(node, NEXT, 0);
        set(node, PREVIOUS, 0);
    }

    void trim(int indexLimit) {
        if (SideArrays.isOversized(fields.length / FIELDS, indexLimit)) {
            fields = Arrays.copyOf(fields, indexLimit * FIELDS);
        }
    }

    private int get(int node, int field) {
        int at = node * FIELDS + field;
        return at < fields.length ? fields[at] : 0;
    }

    private void set(int node, int field, int value) {
        changes.mark(node * FIELDS + field);
        fields[node * FIELDS + field] = value;
    }
}
