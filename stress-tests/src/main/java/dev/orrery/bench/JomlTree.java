package dev.orrery.bench;

import java.util.ArrayList;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What a Java developer writes by hand: node objects with a dirty flag, updated recursively. */
final class JomlTree extends NodeContender<JomlTree.Node> {
    /** Every node that has been a root. One that has a parent now is passed over, which saves a linear removal. */
    private final ArrayList<Node> roots = new ArrayList<>();

    JomlTree(Scene scene) {
        build(scene);
    }

    @Override
    Node create(@Nullable Node parent) {
        Node node = new Node();
        move(node, parent);
        return node;
    }

    @Override
    void set(Node node, Pose pose) {
        node.position.set(pose.x(), pose.y(), pose.z());
        node.rotation.set(pose.qx(), pose.qy(), pose.qz(), pose.qw());
        node.dirty = true;
    }

    @Override
    void move(Node node, @Nullable Node parent) {
        destroyLeaf(node);
        node.parent = parent;
        node.dirty = true;
        if (parent != null) {
            parent.children.add(node);
        } else if (!node.listed) {
            node.listed = true;
            roots.add(node);
        }
    }

    @Override
    void destroyLeaf(Node node) {
        if (node.parent != null) {
            node.parent.children.remove(node);
        }
    }

    @Override
    public void writeAll(Pose pose) {
        for (int i = 0; i < sceneSize(); i++) {
            set(nodes.get(i), pose);
        }
    }

    @Override
    public void write(int[] written, Pose pose) {
        for (int node : written) {
            set(nodes.get(node), pose);
        }
    }

    @Override
    public void update() {
        for (int i = 0; i < roots.size(); i++) {
            Node root = roots.get(i);
            if (root.parent == null) {
                update(root, null, false);
            }
        }
    }

    private static void update(Node node, @Nullable Matrix4f parent, boolean parentMoved) {
        boolean moved = parentMoved || node.dirty;
        if (moved) {
            node.world.translationRotateScale(node.position, node.rotation, node.scale);
            if (parent != null) {
                parent.mulAffine(node.world, node.world);
            }
            node.dirty = false;
        }
        for (int i = 0; i < node.children.size(); i++) {
            update(node.children.get(i), node.world, moved);
        }
    }

    @Override
    public float[] worldMatrix(int node) {
        return nodes.get(node).world.get4x3(new Matrix4x3f()).get(new float[12]);
    }

    static final class Node {
        final Vector3f position = new Vector3f();
        final Quaternionf rotation = new Quaternionf();
        final Vector3f scale = new Vector3f(1);
        final Matrix4f world = new Matrix4f();
        final ArrayList<Node> children = new ArrayList<>();

        @Nullable
        Node parent;

        boolean dirty;
        boolean listed;
    }
}
