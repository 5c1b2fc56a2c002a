package dev.orrery.saves;

import dev.orrery.animation.AnimationChain;
import dev.orrery.animation.AnimationLayer;
import dev.orrery.animation.Animators;
import dev.orrery.animation.Clip;
import dev.orrery.animation.ClipSet;
import dev.orrery.animation.Interpolation;
import dev.orrery.animation.Skin;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.Codec;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Digest;
import dev.orrery.ecs.EntityColumn;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.motion.Interpolated;
import dev.orrery.motion.Smoothed;
import dev.orrery.render.Cameras;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.spatial.Volumes;
import dev.orrery.transform.ComputedTransforms;
import dev.orrery.transform.Disabling;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LargeWorld;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.TransformFunction;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A user's program: a world with a loop, and components and assets of its own. The kept files depend on its format. */
final class Game implements AutoCloseable {
    static final ComponentType<EntityColumn> TARGET = ComponentType.entities("Target", 1);
    static final ComponentType<Trail> TRAIL = ComponentType.of("Trail", Trail::new);
    static final TransformFunction FOLLOW =
            (matrix, references) -> references.forEach(other -> matrix.m30(matrix.m30() + other.m30() / 2));
    static final Clip WALK = Clip.builder("Walk")
            .position("Hips", Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 1, 0, 0, 1, 2})
            .position("Hand", Interpolation.LINEAR, new float[] {0, 1}, new float[] {0, 0, 0, 8, 0, 0})
            .build();
    static final Clip WAVE = Clip.builder("Wave")
            .scale("Hand", Interpolation.LINEAR, new float[] {0, 2}, new float[] {1, 1, 1, 3, 3, 3})
            .floats("Hand", Interpolation.LINEAR, new float[] {0, 2}, new float[] {0, 1})
            .build();
    static final ClipSet CLIPS = clips(WALK, WAVE);
    static final Skin SKIN = Skin.of(new Matrix4f().get(new float[16]), new Vector3f(-1), new Vector3f(1));
    static final SaveFormat FORMAT = format(CLIPS).build();

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    final Animators animators = Animators.of(world);
    final LargeWorld large = LargeWorld.of(world);

    private final EngineLoop loop;

    Game() {
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(0);
        AnimationChain.install(builder, RenderChain.install(builder));
        loop = builder.build();
    }

    static ClipSet clips(Clip... clips) {
        return ClipSet.of(clips)
                .withBlend("Both", new float[] {0, 1}, "Walk", "Wave")
                .withLayer("Arms", "Hand")
                .withRootMotion("Hips", true);
    }

    static SaveFormat.Builder format(ClipSet clips) {
        return SaveFormat.builder()
                .component("Target", TARGET)
                .component(
                        "Trail",
                        Codec.of(
                                TRAIL,
                                (trail, row, out) -> out.writeBytes(trail.get(row)),
                                (trail, row, in) -> trail.set(row, in.readBytes())))
                .asset("follow", FOLLOW)
                .asset("clips", clips)
                .asset("skin", SKIN);
    }

    long named(long parent, String name) {
        long entity = transforms.create(parent);
        Names.of(world).set(entity, name);
        return entity;
    }

    long character(long parent) {
        long root = named(parent, "Hero");
        long hips = named(root, "Hips");
        transforms.setScale(named(hips, "Hand"), 2, 2, 2);
        animators.add(root, CLIPS);
        animators.play(root, "Walk");
        Renderables.of(world).add(root, 3);
        Skins.of(world).add(root, SKIN, hips);
        return root;
    }

    void tick() {
        loop.tick(62_500_000);
    }

    long[] entities() {
        return IntStream.range(0, world.entityIndexLimit())
                .mapToLong(world::entityAt)
                .filter(world::isAlive)
                .toArray();
    }

    /** Returns a line for each entity with all that the getters tell of it, and others by their place in the array. */
    List<String> describe(long[] entities) {
        Map<Long, Integer> numbers = new HashMap<>();
        Arrays.stream(entities).forEach(entity -> numbers.put(entity, numbers.size()));
        LongFunction<String> name = entity -> world.isAlive(entity) ? "#" + numbers.get(entity) : "none";
        return Arrays.stream(entities)
                .mapToObj(entity -> describe(entity, name))
                .toList();
    }

    private String describe(long e, LongFunction<String> name) {
        List<Object> facts =
                new ArrayList<>(List.of(name.apply(e), "name " + Names.of(world).get(e)));
        facts.add("on " + Disabling.of(world).isEnabled(e) + "/"
                + Disabling.of(world).isEnabledInHierarchy(e));
        if (world.has(e, LocalTransform.TYPE)) {
            facts.add("child " + hierarchy.siblingIndex(e) + " of " + name.apply(hierarchy.parent(e)));
            facts.add("pose " + Arrays.toString(transforms.pose(e, new float[10], 0)));
            facts.add("anchor " + text(large.anchor(e, new Vector3d())));
            facts.add("computed " + ComputedTransforms.of(world).isComputed(e));
            facts.add("hidden " + Renderables.of(world).isHiddenInHierarchy(e));
            facts.add("body " + world.has(e, Interpolated.TYPE));
        }
        if (world.has(e, RenderTransform.POSE) && !world.has(e, Interpolated.TYPE)) {
            facts.add("drawn at " + text(world.read(e, RenderTransform.POSE).position(world.rowOf(e), new Vector3f())));
        }
        if (world.has(e, Smoothed.TYPE)) {
            facts.add("smoothed " + Smoothed.halfLifeSeconds(world, e) + " " + Smoothed.snapDistance(world, e));
        }
        if (world.has(e, Renderable.TYPE)) {
            Renderables all = Renderables.of(world);
            facts.add("mesh " + all.mesh(e) + " in " + all.layers(e));
            if (!world.has(e, Skins.TYPE)) {
                facts.add(text(all.boundsMin(e, new Vector3f())) + " to " + text(all.boundsMax(e, new Vector3f())));
            }
        }
        if (world.has(e, Volumes.TYPE)) {
            Volumes all = Volumes.of(world);
            facts.add("volume in " + all.layers(e) + " " + text(all.boundsMin(e, new Vector3f())) + " to "
                    + text(all.boundsMax(e, new Vector3f())));
        }
        if (world.has(e, Cameras.TYPE)) {
            Cameras all = Cameras.of(world);
            facts.add("camera " + all.layers(e) + " "
                    + Arrays.toString(all.projection(e, new Matrix4f()).get(new float[16])));
            facts.add("sorted " + all.isBackToFront(e) + ", reach " + all.detailReach(e) + ", far mesh "
                    + all.detailLevels(e).meshAt(1, 100));
        }
        if (world.has(e, Digest.IGNORED)) {
            facts.add("ignored");
        }
        if (world.has(e, Animators.TYPE)) {
            facts.add("paused " + animators.isPaused(e) + ", morph " + animators.getFloat(e, "Hand", 0));
            for (AnimationLayer layer : List.of(animators, animators.layer("Arms"))) {
                facts.add(List.of(
                        "" + layer.current(e), layer.time(e), layer.speed(e), layer.weight(e), layer.parameter(e)));
            }
        }
        if (world.has(e, Skins.TYPE)) {
            facts.add("skin " + (Skins.of(world).skin(e) == SKIN) + " on "
                    + name.apply(Skins.of(world).joint(e, 0)));
        }
        if (world.has(e, TARGET)) {
            facts.add("target " + name.apply(world.getEntity(e, TARGET, 0)));
        }
        if (world.has(e, TRAIL)) {
            facts.add("trail " + Arrays.toString(world.read(e, TRAIL).get(world.rowOf(e))));
        }
        return facts.toString();
    }

    static String text(Vector3fc v) {
        return "(" + v.x() + " " + v.y() + " " + v.z() + ")";
    }

    /** In hexadecimal, which every JDK prints alike. */
    static String text(Vector3dc v) {
        return "(" + Double.toHexString(v.x()) + " " + Double.toHexString(v.y()) + " " + Double.toHexString(v.z())
                + ")";
    }

    @Override
    public void close() {
        loop.close();
    }

    /** A column of the user's own. */
    static final class Trail extends Column {
        private byte[][] rows = {};

        byte[] get(int row) {
            return rows[checkRow(row)];
        }

        void set(int row, byte[] steps) {
            markChanged(row);
            rows[row] = steps;
        }

        @Override
        protected void resize(int capacity) {
            rows = Arrays.copyOf(rows, capacity);
        }

        @Override
        protected void copyRow(int row, Column source, int sourceRow) {
            rows[row] = ((Trail) source).rows[sourceRow];
        }

        @Override
        protected void clearRow(int row) {
            rows[row] = new byte[0];
        }
    }
}
