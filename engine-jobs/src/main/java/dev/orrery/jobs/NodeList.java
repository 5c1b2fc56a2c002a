package dev.orrery.jobs;

import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out list of nodes that one thread holds. The nodes carry the links, so adding works on a full heap
 * too.
 */
final class NodeList {
    private @Nullable Node head;
    private @Nullable Node tail;

    void add(Node node) {
        Node last = tail;
        if (last == null) {
            head = node;
        } else {
            last.nextInList = node;
        }
        tail = node;
    }

    @Nullable
    Node poll() {
        Node node = head;
        if (node != null) {
            head = node.nextInList;
            node.nextInList = null;
            if (head == null) {
                tail = null;
            }
        }
        return node;
    }

    boolean isEmpty() {
        return head == null;
    }
}
