package dev.orrery.examples.scene;

import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.Form;
import dev.orrery.examples.draw.Shape;
import dev.orrery.examples.draw.Shape.Part;
import dev.orrery.gltf.GltfMesh;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfNode;
import dev.orrery.gltf.GltfSkin;
import dev.orrery.transform.LocalTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Boxes that stand for a glTF scene: one around each mesh, and one along each bone. A skinned mesh gets only its box's
 * edges, which leave its bones in sight. In a scene with neither, every node counts as a joint.
 */
final class ModelShapes {
    private static final int[] MESH_COLOURS = {0x5b9cf0, 0xf08a4b, 0x62c98d, 0xe5667f, 0xb18cf2, 0xe9c94f, 0x54c7d4};
    private static final int EDGE_COLOUR = 0x3d5a88;
    private static final int BONE_COLOUR = 0xf0e6d0;
    private static final int JOINT_COLOUR = 0xf08a4b;
    /** Half a bone's thickness, over its length. */
    private static final float BONE_WIDTH = 0.08f;
    /** Half the thickness of an edge or a flat mesh, over the length of the box's diagonal. */
    private static final float EDGE_WIDTH = 0.0015f;

    private static final int SAMPLED_ANIMATIONS = 16;
    private static final int SAMPLED_MOMENTS = 8;
    /** No camera of floats can be fitted to a scene larger or further away than this, or smaller than its inverse. */
    private static final float LARGEST = 1e12f;

    private final List<GltfNode> nodes;
    private final List<Shape> shapes;
    private final int[] keys;
    private final BitSet joints = new BitSet();
    private final float[][] restPoses;
    /** How far each node gets from its position at rest. */
    private final float[] slides;

    private final Box extent;
    private final Vector3f usualSize = new Vector3f();

    ModelShapes(GltfModel model) {
        nodes = model.nodes();
        model.skins().forEach(skin -> skin.joints().forEach(joints::set));
        PosedModel posed = new PosedModel(model);
        restPoses = new float[nodes.size()][];
        Arrays.setAll(restPoses, node -> posed.pose(node, new float[LocalTransform.FLOATS]));
        slides = new float[nodes.size()];
        List<List<Part>> parts = meshParts(posed);
        forEachMoment(model, this::measureSlides);
        addBones(parts);

        Map<Shape, Integer> distinct = new LinkedHashMap<>();
        keys = parts.stream()
                .mapToInt(list -> list.isEmpty()
                        ? Scene.UNSEEN
                        : distinct.computeIfAbsent(new Shape(list), unused -> distinct.size()))
                .toArray();
        shapes = List.copyOf(distinct.keySet());

        List<Box> bounds = shapes.stream().map(Shape::bounds).toList();
        List<Box> boxes = new ArrayList<>();
        forEachMoment(model, moment -> boxAround(moment, bounds).ifPresent(boxes::add));
        extent = boxes.stream()
                .reduce(Box::union)
                .filter(box -> box.size().length() > 1 / LARGEST && box.size().length() < LARGEST)
                .filter(box -> box.centre().length() < LARGEST)
                .orElse(Box.UNIT);
        boxes.forEach(box -> usualSize.fma(1f / boxes.size(), box.size()));
        if (!(usualSize.length() > 1 / LARGEST && usualSize.length() < LARGEST)) {
            usualSize.set(extent.size());
        }
    }

    List<Shape> all() {
        return shapes;
    }

    int keyOf(int node) {
        return keys[node];
    }

    /** Returns the box around all that is drawn, at rest and at some moments of the animations. */
    Box extent() {
        return extent;
    }

    /** Returns the mean size over those moments, which one sweep of a sword hardly widens. */
    Vector3fc usualSize() {
        return usualSize;
    }

    private static void forEachMoment(GltfModel model, Consumer<PosedModel> action) {
        PosedModel posed = new PosedModel(model);
        action.accept(posed);
        for (String clip :
                model.clips().names().stream().limit(SAMPLED_ANIMATIONS).toList()) {
            for (int i = 0; i <= SAMPLED_MOMENTS; i++) {
                posed.hold(clip, model.clips().clip(clip).duration() / SAMPLED_MOMENTS * i);
                action.accept(posed);
            }
        }
    }

    private Optional<Box> boxAround(PosedModel posed, List<Box> bounds) {
        List<Matrix4x3f> world = posed.worldMatrices();
        return IntStream.range(0, keys.length)
                .filter(node -> keys[node] != Scene.UNSEEN)
                .mapToObj(node -> bounds.get(keys[node]).transformed(world.get(node)))
                .reduce(Box::union);
    }

    private void measureSlides(PosedModel posed) {
        float[] pose = new float[LocalTransform.FLOATS];
        for (int node = 0; node < slides.length; node++) {
            float distance = new Vector3f(posed.pose(node, pose)).distance(new Vector3f(restPoses[node]));
            slides[node] = Math.max(slides[node], distance);
        }
    }

    private boolean isJoint(GltfNode node) {
        return node.index() != GltfNode.NONE && joints.get(node.index());
    }

    private List<List<Part>> meshParts(PosedModel atRest) {
        List<Matrix4x3f> world = atRest.worldMatrices();
        Map<GltfSkin, Matrix4x3f> firstJoints = new HashMap<>();
        List<List<Part>> parts = new ArrayList<>();
        for (GltfNode node : nodes) {
            GltfMesh mesh = node.mesh();
            if (mesh == null) {
                parts.add(new ArrayList<>());
                continue;
            }
            Box box = new Box(mesh.boundsMin(new Vector3f()), mesh.boundsMax(new Vector3f()));
            if (node.skin() != null) {
                // Joints place a skinned mesh, and not its node. At rest they all place it alike.
                Matrix4x3f joint = firstJoints.computeIfAbsent(
                        node.skin(), skin -> atRest.jointMatrices(skin).get(0));
                box = box.transformed(
                        world.get(parts.size()).invert(new Matrix4x3f()).mul(joint));
            }
            parts.add(boxParts(box, node.skin() != null, MESH_COLOURS[mesh.index() % MESH_COLOURS.length]));
        }
        return parts;
    }

    private static List<Part> boxParts(Box box, boolean onlyEdges, int colour) {
        List<Part> parts = new ArrayList<>();
        float thinnest = EDGE_WIDTH * box.size().length();
        if (!onlyEdges) {
            addBox(parts, colour, placementOf(box, thinnest));
            return parts;
        }
        for (int corner = 0; corner < Box.CORNERS; corner++) {
            for (int axis = 1; axis < Box.CORNERS; axis <<= 1) {
                if ((corner & axis) == 0) {
                    Box edge = new Box(box.corner(corner, new Vector3f()), box.corner(corner | axis, new Vector3f()));
                    addBox(parts, EDGE_COLOUR, placementOf(edge, thinnest));
                }
            }
        }
        return parts;
    }

    private static Matrix4x3f placementOf(Box box, float thinnest) {
        return new Matrix4x3f()
                .translation(box.centre())
                .scale(box.size().div(2).max(new Vector3f(thinnest)));
    }

    /**
     * A bone belongs to the joint that it starts from, and reaches to where a child joint is at rest. None leads to a
     * joint that slides away from there, as hips do over a root on the ground.
     */
    private void addBones(List<List<Part>> parts) {
        boolean bare = nodes.stream().noneMatch(node -> isJoint(node) || node.mesh() != null);
        float[] widths = new float[nodes.size()];
        for (int i = 0; i < widths.length; i++) {
            GltfNode node = nodes.get(i);
            int parent = node.parent();
            if (parent == GltfNode.NONE || !(bare || (isJoint(node) && isJoint(nodes.get(parent))))) {
                continue;
            }
            float[] pose = restPoses[i];
            Vector3f end = new Vector3f(pose[0], pose[1], pose[2]);
            float width = BONE_WIDTH * end.length();
            boolean rigid = width > 0 && slides[i] <= width;
            if (rigid) {
                Matrix4x3f placement = new Matrix4x3f()
                        .rotation(new Quaternionf().rotationTo(new Vector3f(0, 0, 1), end))
                        .scale(width, width, end.length() / 2)
                        .translate(0, 0, 1);
                addBox(parts.get(parent), BONE_COLOUR, placement);
            }
            if (rigid || bare) {
                // The joint's own scale applies to its box, but not to the bone that leads to it.
                float scale = new Vector3f(pose[7], pose[8], pose[9]).length() / (float) Math.sqrt(3);
                widths[i] = width / Math.max(1, scale);
                widths[parent] = Math.max(widths[parent], width);
            }
        }
        for (int i = 0; i < widths.length; i++) {
            if (bare || isJoint(nodes.get(i))) {
                float radius = widths[i] > 0 ? 1.25f * widths[i] : BONE_WIDTH / 4;
                addBox(parts.get(i), JOINT_COLOUR, new Matrix4x3f().scale(radius));
            }
        }
    }

    private static void addBox(List<Part> parts, int colour, Matrix4x3f placement) {
        if (Float.isFinite(Box.UNIT.transformed(placement).size().length())) {
            parts.add(new Part(Form.BOX, colour, placement));
        }
    }
}
