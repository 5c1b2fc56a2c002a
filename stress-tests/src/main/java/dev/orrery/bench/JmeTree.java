package dev.orrery.bench;

import com.jme3.math.Quaternion;
import com.jme3.scene.Node;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** jMonkeyEngine's scene graph. Its update also does bounds and lights, and composes poses rather than matrices. */
final class JmeTree extends NodeContender<Node> {
    /** Roots hang in groups, since detaching a child takes time by the number of its siblings. */
    private static final int GROUP = 1000;

    private final Node scene = new Node();
    private final IdentityHashMap<Node, Node> groupOfRoot = new IdentityHashMap<>();
    private final Quaternion rotation = new Quaternion();

    JmeTree(Scene shape) {
        build(shape);
    }

    @Override
    Node create(@Nullable Node parent) {
        Node node = new Node();
        if (parent == null) {
            if (groupOfRoot.size() % GROUP == 0) {
                scene.attachChild(new Node());
            }
            groupOfRoot.put(node, (Node) scene.getChild(scene.getQuantity() - 1));
        }
        move(node, parent);
        return node;
    }

    @Override
    void set(Node node, Pose pose) {
        node.setLocalTranslation(pose.x(), pose.y(), pose.z());
        node.setLocalRotation(rotation.set(pose.qx(), pose.qy(), pose.qz(), pose.qw()));
    }

    @Override
    void move(Node node, @Nullable Node parent) {
        (parent != null ? parent : Objects.requireNonNull(groupOfRoot.get(node))).attachChild(node);
    }

    @Override
    void destroyLeaf(Node node) {
        node.removeFromParent();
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
        scene.updateGeometricState();
    }

    @Override
    public float[] worldMatrix(int node) {
        float[] columns = new float[16];
        nodes.get(node).getWorldTransform().toTransformMatrix().get(columns, false);
        return new Matrix4f().set(columns).get4x3(new Matrix4x3f()).get(new float[12]);
    }
}
