package dev.orrery.bench;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import org.joml.FrustumIntersection;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A frame as a careful Java developer writes it by hand, on one thread: node objects, a list of dirty nodes, cached boxes
 * in one array, a frustum test for each, a list for each mesh, and a direct buffer.
 */
final class JomlFrame {
    private static final int BOX = 6;
    private static final int FLOATS = 12;

    private final FrameScript script;
    private final FrameScene scene;
    private final Node[] things;
    private final Node[] bones;
    private final Node camera = new Node(-1);
    private final ArrayList<Node> dirty = new ArrayList<>();
    private final float[] boxes;
    private final int[][] seen = new int[FrameScript.MESHES][16];
    private final int[] seenCounts = new int[FrameScript.MESHES];
    private final FloatBuffer instances;

    private final Matrix4f projection = new Matrix4f();
    private final Matrix4f viewProjection = new Matrix4f();
    private final Matrix4x3f view = new Matrix4x3f();
    private final FrustumIntersection frustum = new FrustumIntersection();
    private final Vector3f min = new Vector3f();
    private final Vector3f max = new Vector3f();

    JomlFrame(FrameScene scene) {
        this.scene = scene;
        script = new FrameScript(scene);
        things = new Node[scene.drawn()];
        bones = new Node[scene.rigs() * FrameScript.BONES];
        boxes = new float[things.length * BOX];
        instances = ByteBuffer.allocateDirect(things.length * FLOATS * Float.BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
        for (int thing = 0; thing < scene.firstWeapon(); thing++) {
            spawn(thing, script.x[thing], script.z[thing]);
        }
        for (int rig = 0; rig < scene.rigs(); rig++) {
            int first = rig * FrameScript.BONES;
            bones[first] = things[scene.firstRoot() + rig];
            for (int bone = 1; bone < FrameScript.BONES; bone++) {
                bones[first + bone] = new Node(-1);
                bones[first + bone].position.y = FrameScript.BONE_LENGTH;
                setParent(bones[first + bone], bones[first + FrameScript.BONE_PARENTS[bone]]);
            }
            setParent(spawn(scene.firstWeapon() + rig, 0, 0), bones[first + FrameScript.HAND]);
        }
        camera.position.y = FrameScript.EYE_HEIGHT;
        projection.setPerspective(FrameScript.FOV, FrameScript.ASPECT, FrameScript.NEAR, scene.far());
    }

    void tick() {
        play();
        for (int i = 0; i < dirty.size(); i++) {
            Node node = dirty.get(i);
            if (node.dirty && (node.parent == null || !node.parent.dirty)) {
                update(node);
            }
        }
        dirty.clear();
        cull();
        fill();
    }

    private void play() {
        script.advance();
        for (int nth = 0; nth < scene.replaced(); nth++) {
            spawn(script.replaced(nth), 0, 0);
        }
        for (int thing = scene.props(); thing < scene.firstRoot(); thing++) {
            things[thing].position.set(script.x[thing] + script.moverX, 0, script.z[thing] + script.moverZ);
            touch(things[thing]);
        }
        for (Node bone : bones) {
            bone.rotation.set(script.boneTurn);
            touch(bone);
        }
        for (int nth = 0; nth < scene.handedOver(); nth++) {
            setParent(
                    things[scene.firstWeapon() + script.handedOver(nth)],
                    bones[script.receiver(nth) * FrameScript.BONES + FrameScript.HAND]);
        }
        camera.rotation.set(script.cameraTurn);
        touch(camera);
    }

    private Node spawn(int thing, float x, float z) {
        Node node = new Node(thing);
        node.position.set(x, 0, z);
        touch(node);
        things[thing] = node;
        return node;
    }

    private void setParent(Node child, Node parent) {
        if (child.parent != null && child.parent.children != null) {
            child.parent.children.remove(child);
        }
        if (parent.children == null) {
            parent.children = new ArrayList<>(2);
        }
        parent.children.add(child);
        child.parent = parent;
        touch(child);
    }

    private void touch(Node node) {
        if (!node.dirty) {
            node.dirty = true;
            dirty.add(node);
        }
    }

    private void update(Node node) {
        node.dirty = false;
        node.world.translationRotateScale(node.position, node.rotation, node.scale);
        if (node.parent != null) {
            node.parent.world.mul(node.world, node.world);
        }
        if (node.thing >= 0) {
            node.world.transformAab(-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f, min, max);
            int at = node.thing * BOX;
            boxes[at] = min.x;
            boxes[at + 1] = min.y;
            boxes[at + 2] = min.z;
            boxes[at + 3] = max.x;
            boxes[at + 4] = max.y;
            boxes[at + 5] = max.z;
        }
        ArrayList<Node> children = node.children;
        for (int i = 0; children != null && i < children.size(); i++) {
            update(children.get(i));
        }
    }

    private void cull() {
        frustum.set(projection.mul(camera.world.invert(view), viewProjection), false);
        Arrays.fill(seenCounts, 0);
        float[] b = boxes;
        for (int thing = 0, at = 0; thing < things.length; thing++, at += BOX) {
            if (frustum.testAab(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5])) {
                int mesh = script.mesh[thing];
                if (seenCounts[mesh] == seen[mesh].length) {
                    seen[mesh] = Arrays.copyOf(seen[mesh], 2 * seenCounts[mesh]);
                }
                seen[mesh][seenCounts[mesh]++] = thing;
            }
        }
    }

    private void fill() {
        int at = 0;
        for (int mesh = 0; mesh < seen.length; mesh++) {
            int[] list = seen[mesh];
            for (int i = 0; i < seenCounts[mesh]; i++, at += FLOATS) {
                things[list[i]].world.get(at, instances);
            }
        }
    }

    Sight sight() {
        Sight sight = new Sight();
        for (int mesh = 0; mesh < seen.length; mesh++) {
            for (int i = 0; i < seenCounts[mesh]; i++) {
                sight.add(seen[mesh][i], mesh, instances, sight.count());
            }
        }
        return sight;
    }

    /** Returns whether a thing's box ends as near to a plane as a matrix of floats can place the far one. */
    boolean isOnTheEdge(int thing) {
        float slack = 0.01f + 4e-7f * scene.far() * scene.far() / FrameScript.NEAR;
        return isSeen(thing * BOX, slack) != isSeen(thing * BOX, -slack);
    }

    private boolean isSeen(int at, float by) {
        float[] b = boxes;
        return frustum.testAab(
                b[at] - by, b[at + 1] - by, b[at + 2] - by, b[at + 3] + by, b[at + 4] + by, b[at + 5] + by);
    }

    private static final class Node {
        final Vector3f position = new Vector3f();
        final Quaternionf rotation = new Quaternionf();
        final Vector3f scale = new Vector3f(1);
        final Matrix4x3f world = new Matrix4x3f();
        /** Its number if it is drawn, or else -1. */
        final int thing;

        @Nullable
        Node parent;

        @Nullable
        ArrayList<Node> children;

        boolean dirty;

        Node(int thing) {
            this.thing = thing;
        }
    }
}
