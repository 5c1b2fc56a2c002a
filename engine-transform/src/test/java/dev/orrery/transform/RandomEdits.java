package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.SceneModel.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.joml.Matrix4x3d;
import org.joml.Quaternionf;

/** Makes the same seeded edits to a world and to its model, directly or through a command buffer. */
final class RandomEdits {
    static final List<ComponentType<?>> EXTRAS = List.of(ComponentType.tag("Tag"), ComponentType.floats("Mass", 1));

    final World world = new World();
    final SceneModel model = new SceneModel();
    final Random random;
    /** Bare entities, with which a small scene is stored as a large one is. */
    long[] padding = {};

    private final Transforms transforms = Transforms.of(world);
    private final Hierarchy hierarchy = Hierarchy.of(world);
    private final ComputedTransforms computed = ComputedTransforms.of(world);
    private final CommandBuffer commands = world.newCommandBuffer();
    private final boolean renderPoses;
    private final TransformFunction blend = (matrix, references) -> {
        references.forEach(reference -> matrix.lerp(reference, 0.25f));
    };
    private final TransformFunction timed = (matrix, references) -> {
        blend.compute(matrix, references);
        matrix.m30(matrix.m30() + model.clock);
    };
    private boolean recording;

    RandomEdits(long seed, boolean renderPoses) {
        random = new Random(seed);
        this.renderPoses = renderPoses;
    }

    void edit(int count) {
        recording = random.nextBoolean();
        for (int i = 0; i < count; i++) {
            if (model.nodes.isEmpty()) {
                create(null);
            }
            Node node = pick();
            switch (random.nextInt(renderPoses ? 26 : 20)) {
                case 0 -> create(null);
                case 1, 2, 3 -> create(node);
                case 4, 5, 6 -> write(node);
                case 7, 8 -> reparent(node, pick());
                case 9 -> reparent(node, random.nextBoolean() ? null : node.parent);
                case 10 -> reparentKeepingWorld(node, pick());
                case 11, 12 -> destroy(node);
                case 13, 14 -> compute(node);
                case 15 -> switchOff(node);
                case 16, 17 -> toggleExtra(node);
                case 18 -> instantiate(node);
                case 19 -> toggleTransform(node);
                case 20, 21 -> writeRenderPose(node);
                default -> toggleRenderPose(node);
            }
        }
        commands.playback();
        recording = false;
    }

    void togglePadding() {
        Arrays.stream(padding).forEach(world::destroy);
        padding = LongStream.generate(world::create)
                .limit(padding.length == 0 ? 1100 : 0)
                .toArray();
    }

    Node pick() {
        return model.nodes.get(random.nextInt(model.nodes.size()));
    }

    Node create(Node parent) {
        Node node = model.create();
        node.id = recording ? TransformCommands.create(commands) : transforms.create();
        if (recording) {
            commands.record((unused, in) -> node.id = in.nextEntity(), node.id);
        }
        write(node);
        reparent(node, parent);
        return node;
    }

    void write(Node node) {
        if (node.pose == null) {
            return;
        }
        float[] p = randomPose();
        node.pose = p;
        node.written = true;
        if (recording) {
            TransformCommands.setPosition(commands, node.id, p[0], p[1], p[2]);
            TransformCommands.setRotation(commands, node.id, p[3], p[4], p[5], p[6]);
            TransformCommands.setScale(commands, node.id, p[7], p[8], p[9]);
        } else {
            transforms.setPose(node.id, p, 0);
        }
    }

    private float[] randomPose() {
        Quaternionf q = new Quaternionf().rotationXYZ(within(3), within(3), within(3));
        float mirror = random.nextInt(8) == 0 ? -1 : 1;
        return new float[] {
            within(2), within(2), within(2), q.x, q.y, q.z, q.w, 1 + within(0.1f), mirror + within(0.1f), 1
        };
    }

    private float within(float bound) {
        return (2 * random.nextFloat() - 1) * bound;
    }

    private void reparent(Node node, Node parent) {
        if (parent != null && SceneModel.dependsOn(parent, node)) {
            commands.playback();
            assertThatIllegalArgumentException().isThrownBy(() -> hierarchy.setParent(node.id, parent.id));
            return;
        }
        int index = parent == null ? 0 : random.nextInt(parent.children.size() + (node.parent == parent ? 0 : 1));
        model.link(node, parent, index);
        long above = parent == null ? Entity.NONE : parent.id;
        if (recording) {
            TransformCommands.setParent(commands, node.id, above, index);
        } else {
            hierarchy.setParent(node.id, above, index);
        }
    }

    private void reparentKeepingWorld(Node node, Node parent) {
        if (node.parent == parent || SceneModel.dependsOn(parent, node) || !isTame(node) || !isTame(parent)) {
            return;
        }
        Matrix4x3d before = worldOf(node);
        model.link(node, parent, parent.children.size());
        TransformCommands.setParentKeepingWorld(commands, node.id, parent.id);
        commands.playback();
        node.pose = new float[LocalTransform.FLOATS];
        transforms.pose(node.id, node.pose, 0);
        Matrix4x3d after = worldOf(node);
        assertThat(Math.abs(after.m30() - before.m30())
                        + Math.abs(after.m31() - before.m31())
                        + Math.abs(after.m32() - before.m32()))
                .isLessThan(1e-3);
    }

    /** Inverting a nearly flat matrix would make numbers that no fixed tolerance suits. */
    private boolean isTame(Node node) {
        return node.pose != null && Math.abs(Math.abs(worldOf(node).determinant()) - 1) < 0.5;
    }

    private Matrix4x3d worldOf(Node node) {
        return model.result(node, new HashMap<>()).world();
    }

    void destroy(Node node) {
        model.destroy(node);
        if (recording) {
            commands.destroy(node.id);
        } else {
            world.destroy(node.id);
        }
    }

    void compute(Node node) {
        List<Node> references = new ArrayList<>();
        for (int count = random.nextInt(4); count > 0; count--) {
            references.add(pick());
        }
        if (references.stream().anyMatch(reference -> SceneModel.dependsOn(reference, node))) {
            commands.playback();
            assertThatIllegalArgumentException().isThrownBy(() -> computed.set(node.id, blend, ids(references)));
            return;
        }
        boolean everyPass = random.nextInt(5) == 0;
        model.compute(node, references, everyPass);
        if (recording && everyPass) {
            TransformCommands.setComputedEveryPass(commands, node.id, timed, ids(references));
        } else if (recording) {
            TransformCommands.setComputed(commands, node.id, blend, ids(references));
        } else if (everyPass) {
            computed.setEveryPass(node.id, timed, ids(references));
        } else {
            computed.set(node.id, blend, ids(references));
        }
    }

    private static long[] ids(List<Node> nodes) {
        return nodes.stream().mapToLong(node -> node.id).toArray();
    }

    private void switchOff(Node node) {
        if (recording) {
            TransformCommands.clearComputed(commands, node.id);
        } else {
            assertThat(computed.clear(node.id)).isEqualTo(node.references != null);
        }
        model.switchOff(node);
    }

    private void instantiate(Node original) {
        if (SceneModel.subtree(original).size() > 30) {
            return;
        }
        Node root = model.instantiate(original);
        if (recording) {
            long placeholder = TransformCommands.instantiate(commands, world, original.id);
            commands.record((unused, in) -> root.id = in.nextEntity(), placeholder);
            commands.playback();
        } else {
            root.id = hierarchy.instantiate(world, original.id);
        }
        long entity = root.id;
        for (Node copy : SceneModel.subtree(root)) {
            copy.id = entity;
            entity = hierarchy.nextInSubtree(root.id, entity);
        }
        assertThat(entity).isEqualTo(Entity.NONE);
    }

    private void toggleExtra(Node node) {
        int extra = random.nextInt(EXTRAS.size());
        node.extras ^= 1 << extra;
        set(node, EXTRAS.get(extra), (node.extras >> extra & 1) != 0);
    }

    private void toggleTransform(Node node) {
        if (node.renderPose != null) {
            toggleRenderPose(node);
        }
        if (node.pose == null) {
            model.giveTransform(node);
        } else {
            model.removeTransform(node);
        }
        set(node, LocalTransform.TYPE, node.pose != null);
    }

    void toggleRenderPose(Node node) {
        model.giveTransform(node);
        node.renderPose = node.renderPose == null ? new float[0] : null;
        node.written |= node.renderPose == null;
        set(node, RenderTransform.POSE, node.renderPose != null);
        if (random.nextBoolean()) {
            writeRenderPose(node);
        }
    }

    void writeRenderPose(Node node) {
        if (node.renderPose != null) {
            commands.playback();
            node.renderPose = randomPose();
            world.write(node.id, RenderTransform.POSE).set(world.rowOf(node.id), 1, node.renderPose, 0);
        }
    }

    private void set(Node node, ComponentType<?> type, boolean present) {
        if (recording && present) {
            commands.add(node.id, type);
        } else if (recording) {
            commands.remove(node.id, type);
        } else if (present) {
            world.add(node.id, type);
        } else {
            world.remove(node.id, type);
        }
    }
}
