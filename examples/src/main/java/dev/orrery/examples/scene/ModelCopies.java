package dev.orrery.examples.scene;

import dev.orrery.animation.AnimationChain;
import dev.orrery.animation.Animators;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.World;
import dev.orrery.examples.draw.Box;
import dev.orrery.examples.draw.OrbitCamera;
import dev.orrery.examples.draw.Shape;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfNode;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.InstanceValueSystem;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Copies of a glTF scene in a square, each on a stand of its own. They take the file's animations in turn and loop them,
 * out of phase with each other. Every eighth stand, from the first, hovers in the fixed step.
 */
public final class ModelCopies implements Scene {
    private static final int HOVERING_EVERY = 8;
    private static final int STAND = -1;
    /** Its multiples, modulo one, spread evenly. */
    private static final double GOLDEN_RATIO = 1.618033988749895;

    private final List<GltfNode> nodes;
    private final GltfModel model;
    private final Style style;
    private final List<String> clips;
    private final PosedModel formula;
    private final int[] depths;
    private final int copies;
    private final int stride;
    private final int columns;
    private final ModelShapes shapes;
    private final Box extent;
    private final float columnWidth;
    private final float rowDepth;
    private final float lift;
    private final float[] sampled = new float[LocalTransform.FLOATS];

    private int posedCopy = -1;
    private double posedSeconds;

    /** How the copies are shown. */
    public enum Style {
        /** As boxes and bones, each copy in one clip, so that {@link #pose} holds. */
        BOXES,
        /** As their meshes where those are known, tinted, and fading from clip to clip. */
        MESHES
    }

    /** Lays out that many copies. */
    public ModelCopies(GltfModel model, int copies, Style style) {
        this.model = model;
        this.style = style;
        this.copies = copies;
        nodes = model.nodes();
        stride = 1 + nodes.size();
        clips = model.clips().names();
        formula = new PosedModel(model);
        depths = depthsOf(nodes);
        columns = (int) Math.ceil(Math.sqrt(copies));
        shapes = new ModelShapes(model);
        extent = shapes.extent();
        Vector3fc size = shapes.usualSize();
        columnWidth = Math.max(1.1f * size.x(), size.y());
        rowDepth = Math.max(1.1f * size.z(), size.y());
        lift = 0.06f * size.length();
    }

    /** Returns the number of bodies in that many copies. */
    public static long sizeOf(GltfModel model, int copies) {
        return copies * (1L + model.nodes().size());
    }

    /** Returns the number of levels in the hierarchy of any number of copies. */
    public static int levelsOf(GltfModel model) {
        return 1 + Arrays.stream(depthsOf(model.nodes())).max().orElse(0);
    }

    private static int[] depthsOf(List<GltfNode> nodes) {
        int[] depths = new int[nodes.size()];
        for (int i = 0; i < depths.length; i++) {
            int parent = nodes.get(i).parent();
            depths[i] = parent == GltfNode.NONE ? 1 : depths[parent] + 1;
        }
        return depths;
    }

    @Override
    public int size() {
        return copies * stride;
    }

    @Override
    public int depth(int body) {
        return nodeOf(body) == STAND ? 0 : depths[nodeOf(body)];
    }

    @Override
    public boolean isStepped(int body) {
        return nodeOf(body) == STAND && body / stride % HOVERING_EVERY == 0;
    }

    @Override
    public void pose(int body, double seconds, double[] dest) {
        int copy = body / stride;
        if (nodeOf(body) == STAND) {
            double height = isStepped(body) ? lift * HoverSystem.height(seconds) : 0;
            double[] pose = {x(copy), height, z(copy), 0, 0, 0, 1, 1, 1, 1};
            System.arraycopy(pose, 0, dest, 0, pose.length);
        } else {
            if (!clips.isEmpty() && (copy != posedCopy || seconds != posedSeconds)) {
                formula.loop(clipOf(copy), timeOf(copy, seconds));
                posedCopy = copy;
                posedSeconds = seconds;
            }
            formula.pose(nodeOf(body), sampled);
            Arrays.setAll(dest, i -> sampled[i]);
        }
    }

    @Override
    public long[] create(World world) {
        List<Box> bounds = shapes.all().stream().map(Shape::bounds).toList();
        boolean hasMeshes = style == Style.MESHES && nodes.stream().anyMatch(ModelCopies::hasVertices);
        long[] entities = new long[size()];
        for (int copy = 0; copy < copies; copy++) {
            int stand = copy * stride;
            int[] next = {stand + 1};
            long root = model.instantiate(world, (node, entity) -> entities[next[0]++] = entity);
            entities[stand] = root;
            Transforms.of(world).setPosition(root, x(copy), 0, z(copy));
            if (isStepped(stand)) {
                HoverSystem.hover(world, root, x(copy), z(copy));
                world.add(root, Interpolated.TYPE);
            }
            for (int node = 0; node < nodes.size(); node++) {
                long entity = entities[stand + 1 + node];
                if (hasMeshes && hasVertices(nodes.get(node))) {
                    Tint.set(world, entity, copy);
                } else if (!hasMeshes || nodes.get(node).mesh() != null) {
                    showShape(world, entity, node, bounds);
                }
            }
            if (!clips.isEmpty()) {
                Animators.of(world).play(root, clipOf(copy));
            }
            if (isFading()) {
                ClipChanges.enrol(world, root, copy);
            }
        }
        rewind(world, entities, 0);
        return entities;
    }

    private static boolean hasVertices(GltfNode node) {
        return node.mesh() != null && !node.mesh().primitives().isEmpty();
    }

    private boolean isFading() {
        return style == Style.MESHES && clips.size() > 1;
    }

    private void showShape(World world, long entity, int node, List<Box> bounds) {
        int key = shapes.keyOf(node);
        if (key == UNSEEN) {
            world.remove(entity, Renderable.TYPE);
            return;
        }
        Renderables renderables = Renderables.of(world);
        world.add(entity, Renderable.TYPE);
        renderables.setMesh(entity, key);
        if (nodes.get(node).skin() == null) {
            renderables.setBounds(entity, bounds.get(key).min(), bounds.get(key).max());
        }
    }

    @Override
    public void rewind(World world, long[] entities, double seconds) {
        for (int copy = 0; !clips.isEmpty() && copy < copies; copy++) {
            Animators.of(world).seek(entities[copy * stride], timeOf(copy, seconds));
        }
    }

    @Override
    public List<EngineSystem> systems(SceneClock clock) {
        EngineSystem hover = new HoverSystem(clock, lift);
        return isFading() ? List.of(hover, new ClipChanges(clock, clips)) : List.of(hover);
    }

    @Override
    public List<EngineSystem> installStages(EngineLoop.Builder builder, RenderChain chain) {
        AnimationChain animation = AnimationChain.install(builder, chain);
        if (style == Style.BOXES) {
            return List.of(animation.animation(), animation.bounds(), animation.palette());
        }
        EngineSystem tints = InstanceValueSystem.ofFloats(Tint.TYPE, 1, 1, 1);
        EngineSystem offsets = InstanceValueSystem.ofInts(Skins.PALETTE_OFFSET, -1);
        builder.add(tints).add(offsets);
        return List.of(animation.animation(), animation.bounds(), animation.palette(), tints, offsets);
    }

    @Override
    public List<Shape> shapes() {
        return shapes.all();
    }

    @Override
    public OrbitCamera camera() {
        Vector3f max = extent.max().add(x(columns - 1), lift, 0, new Vector3f());
        Vector3f min = extent.min().add(0, 0, z(copies - 1), new Vector3f());
        return OrbitCamera.around(new Box(min, max));
    }

    private float x(int copy) {
        return columnWidth * (copy % columns);
    }

    private float z(int copy) {
        int row = copy / columns;
        return -rowDepth * row;
    }

    private int nodeOf(int body) {
        return body % stride - 1;
    }

    private String clipOf(int copy) {
        return clips.get(copy % clips.size());
    }

    private double timeOf(int copy, double seconds) {
        return seconds + spread(copy) * model.clips().clip(clipOf(copy)).duration();
    }

    /** Returns a number from 0 to 1 that is far from those of the neighbouring copies. */
    static double spread(int copy) {
        return copy * GOLDEN_RATIO % 1;
    }
}
