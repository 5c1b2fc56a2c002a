package dev.orrery.gltf;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** Checks that a file's nodes form trees, and lists those of the default scene, by index. Nothing recurses. */
final class SceneTree {
    private final GlTF gltf;
    private final List<Node> nodes;
    private final int[] parents;
    private final List<Integer> depthFirst = new ArrayList<>();
    private final BitSet inScene = new BitSet();

    SceneTree(GlTF gltf) {
        this.gltf = gltf;
        nodes = Defect.orEmpty(gltf.getNodes());
        parents = new int[nodes.size()];
        findParents();
        refuseCycles();
        walk(roots());
    }

    List<Integer> depthFirst() {
        return depthFirst;
    }

    int parent(int node) {
        return parents[node];
    }

    boolean contains(int node) {
        return inScene.get(node);
    }

    private void findParents() {
        Arrays.fill(parents, GltfNode.NONE);
        for (int parent = 0; parent < nodes.size(); parent++) {
            String where = "nodes[" + parent + "].children";
            for (int child : Defect.orEmpty(nodes.get(parent).getChildren())) {
                Defect.element(nodes, "nodes", child, where);
                if (parents[child] == parent) {
                    throw new Defect(where + " lists nodes[" + child + "] twice");
                }
                if (parents[child] != GltfNode.NONE) {
                    throw new Defect("nodes[" + child + "] has two parents, nodes[" + parents[child] + "] and nodes["
                            + parent + "]");
                }
                parents[child] = parent;
            }
        }
    }

    /** Climbs from each node until it meets an earlier climb's trail. Meeting its own is a cycle. */
    private void refuseCycles() {
        int[] trail = new int[parents.length];
        Arrays.fill(trail, GltfNode.NONE);
        for (int start = 0; start < parents.length; start++) {
            int node = start;
            while (node != GltfNode.NONE && trail[node] == GltfNode.NONE) {
                trail[node] = start;
                node = parents[node];
            }
            if (node != GltfNode.NONE && trail[node] == start) {
                throw new Defect("the nodes form a cycle: nodes[" + node + "] is its own ancestor");
            }
        }
    }

    private List<Integer> roots() {
        if (gltf.getScene() == null && gltf.getScenes() == null) {
            throw new Defect("the file has no scene. Export it with one");
        }
        int scene = requireNonNullElse(gltf.getScene(), 0);
        List<Integer> roots = Defect.orEmpty(
                Defect.element(gltf.getScenes(), "scenes", scene, "scene").getNodes());
        String where = "scenes[" + scene + "].nodes";
        BitSet listed = new BitSet();
        for (int root : roots) {
            Defect.element(nodes, "nodes", root, where);
            if (parents[root] != GltfNode.NONE) {
                throw new Defect(where + " lists nodes[" + root + "] as a root, but it is a child of nodes["
                        + parents[root] + "]");
            }
            if (listed.get(root)) {
                throw new Defect(where + " lists nodes[" + root + "] twice");
            }
            listed.set(root);
        }
        return roots;
    }

    private void walk(List<Integer> roots) {
        Deque<Integer> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            int index = pending.pop();
            depthFirst.add(index);
            inScene.set(index);
            List<Integer> children = Defect.orEmpty(nodes.get(index).getChildren());
            for (int i = children.size() - 1; i >= 0; i--) {
                pending.push(children.get(i));
            }
        }
    }
}
