package dev.orrery.bench;

import com.badlogic.gdx.graphics.g3d.model.Node;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** libGDX's nodes. They have no dirty flag, so this does as a careful user would: it recomputes what it touched. */
final class GdxTree extends NodeContender<Node> {
    private final ArrayList<Node> roots = new ArrayList<>();
    private final ArrayList<Node> touched = new ArrayList<>();
    private boolean allTouched = true;
    /** Whether the touched nodes may lie inside each other, so that recomputing each could cost more than all. */
    private boolean reparented;

    GdxTree(Scene scene) {
        build(scene);
    }

    @Override
    Node create(@Nullable Node parent) {
        Node node = new Node();
        if (parent != null) {
            parent.addChild(node);
        } else {
            roots.add(node);
        }
        return node;
    }

    @Override
    void set(Node node, Pose pose) {
        node.translation.set(pose.x(), pose.y(), pose.z());
        node.rotation.set(pose.qx(), pose.qy(), pose.qz(), pose.qw());
        if (!allTouched) {
            touched.add(node);
        }
    }

    /** Only the scene's own roots become roots again. */
    @Override
    void move(Node node, @Nullable Node parent) {
        node.detach();
        if (parent != null) {
            parent.addChild(node);
        }
        touched.add(node);
        reparented = true;
    }

    @Override
    void destroyLeaf(Node node) {
        node.detach();
    }

    @Override
    public void writeAll(Pose pose) {
        allTouched = true;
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
        boolean all = allTouched || (reparented && touched.size() * 10 > sceneSize());
        List<Node> starts = all ? roots : touched;
        for (int i = 0; i < starts.size(); i++) {
            Node node = starts.get(i);
            if (!all || !node.hasParent()) {
                node.calculateTransforms(true);
            }
        }
        touched.clear();
        allTouched = false;
        reparented = false;
    }

    @Override
    public float[] worldMatrix(int node) {
        return new Matrix4f()
                .set(nodes.get(node).globalTransform.val)
                .get4x3(new Matrix4x3f())
                .get(new float[12]);
    }
}
