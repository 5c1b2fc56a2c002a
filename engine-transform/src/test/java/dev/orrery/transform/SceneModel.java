package dev.orrery.transform;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4x3d;

/** What a world should hold, as a plain tree of objects that is recomputed in full, in doubles. */
final class SceneModel {
    static final class Node {
        long id;
        int position;
        Node parent;
        final List<Node> children = new ArrayList<>();
        /** Null without a transform. */
        float[] pose;

        /** Empty until it is set. */
        float[] renderPose;
        /** Null unless it is computed. */
        List<Node> references;

        boolean timed;
        boolean written;
        /** A bit for each of the other components. */
        int extras;

        List<Node> sources() {
            List<Node> sources = references == null ? new ArrayList<>(1) : new ArrayList<>(references);
            if (parent != null) {
                sources.add(parent);
            }
            return sources;
        }
    }

    record Result(Matrix4x3d world, Matrix4x3d render, boolean outOfDate, boolean drawnElsewhere) {}

    final List<Node> nodes = new ArrayList<>();
    /** What a timed function adds to x. */
    volatile float clock;

    private final Set<Node> computed = new LinkedHashSet<>();

    Node create() {
        Node node = new Node();
        node.position = nodes.size();
        nodes.add(node);
        giveTransform(node);
        return node;
    }

    void giveTransform(Node node) {
        if (node.pose == null) {
            node.pose = new float[] {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
            node.written = true;
        }
    }

    void removeTransform(Node node) {
        List.copyOf(node.children).forEach(child -> link(child, null, 0));
        link(node, null, 0);
        switchOffAround(Set.of(node));
        node.pose = null;
    }

    void link(Node child, Node parent, int index) {
        child.written |= child.parent != parent;
        if (child.parent != null) {
            child.parent.children.remove(child);
        }
        child.parent = parent;
        if (parent != null) {
            giveTransform(child);
            giveTransform(parent);
            parent.children.add(index, child);
        }
    }

    void compute(Node node, List<Node> references, boolean timed) {
        giveTransform(node);
        references.forEach(this::giveTransform);
        node.references = references;
        node.timed = timed;
        node.written = true;
        computed.add(node);
    }

    void switchOff(Node node) {
        node.written |= computed.remove(node);
        node.references = null;
        node.timed = false;
    }

    void destroy(Node root) {
        link(root, null, 0);
        List<Node> doomed = subtree(root);
        switchOffAround(new HashSet<>(doomed));
        for (Node node : doomed) {
            Node last = nodes.remove(nodes.size() - 1);
            if (last != node) {
                nodes.set(node.position, last);
                last.position = node.position;
            }
        }
    }

    private void switchOffAround(Set<Node> leaving) {
        for (Node node : List.copyOf(computed)) {
            if (leaving.contains(node) || node.references.stream().anyMatch(leaving::contains)) {
                switchOff(node);
            }
        }
    }

    /** Returns the copy of the root. */
    Node instantiate(Node root) {
        Map<Node, Node> copies = new HashMap<>();
        List<Node> originals = subtree(root);
        for (Node original : originals) {
            Node copy = create();
            copies.put(original, copy);
            copy.pose = original.pose == null ? null : original.pose.clone();
            copy.renderPose = original.renderPose == null ? null : original.renderPose.clone();
            copy.extras = original.extras;
            if (original != root) {
                Node parent = copies.get(original.parent);
                link(copy, parent, parent.children.size());
            }
        }
        for (Node original : originals) {
            if (original.references != null) {
                List<Node> remapped = original.references.stream()
                        .map(reference -> copies.getOrDefault(reference, reference))
                        .toList();
                compute(copies.get(original), remapped, original.timed);
            }
        }
        return copies.get(root);
    }

    /** Parents first, and children in order. */
    static List<Node> subtree(Node root) {
        List<Node> all = new ArrayList<>(List.of(root));
        root.children.forEach(child -> all.addAll(subtree(child)));
        return all;
    }

    static boolean dependsOn(Node lower, Node upper) {
        Set<Node> seen = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(List.of(lower));
        while (!open.isEmpty()) {
            Node node = open.remove();
            if (seen.add(node)) {
                open.addAll(node.sources());
            }
        }
        return seen.contains(upper);
    }

    Result result(Node node, Map<Node, Result> known) {
        Result result = known.get(node);
        if (result == null) {
            boolean outOfDate = node.written || node.timed;
            boolean drawnElsewhere = node.renderPose != null;
            for (Node source : node.sources()) {
                Result above = result(source, known);
                outOfDate |= above.outOfDate();
                drawnElsewhere |= above.drawnElsewhere();
            }
            Matrix4x3d world = matrix(node, false, known);
            result = new Result(world, drawnElsewhere ? matrix(node, true, known) : world, outOfDate, drawnElsewhere);
            known.put(node, result);
        }
        return result;
    }

    private Matrix4x3d matrix(Node node, boolean render, Map<Node, Result> known) {
        float[] p = render && node.renderPose != null && node.renderPose.length > 0 ? node.renderPose : node.pose;
        Matrix4x3d matrix =
                new Matrix4x3d().translationRotateScale(p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9]);
        if (node.parent != null) {
            Result above = known.get(node.parent);
            matrix = (render ? above.render() : above.world()).mul(matrix, new Matrix4x3d());
        }
        for (int i = 0; node.references != null && i < node.references.size(); i++) {
            Result reference = known.get(node.references.get(i));
            matrix.lerp(render ? reference.render() : reference.world(), 0.25);
        }
        // Blending leaves JOML's notes on what kind of matrix this is out of date.
        return matrix.m30(matrix.m30() + (node.timed ? clock : 0)).determineProperties();
    }
}
