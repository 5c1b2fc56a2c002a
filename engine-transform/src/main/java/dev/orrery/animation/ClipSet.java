package dev.orrery.animation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that one kind of character can play: its clips by name, and its blends, layers and root motion. It is immutable, so
 * build it once and give it to any number of {@link Animators}. Each {@code with} method returns a new set, and replaces
 * what had the same name. An unknown name throws {@link IllegalArgumentException}.
 */
public final class ClipSet {
    static final ClipSet EMPTY = of();

    final PoseLayout layout;
    /** The base layer, and then the others from the bottom up. */
    final List<Layer> layers;
    /** The target that root motion is taken from, or -1. */
    final int rootBone;

    final boolean rootTurns;
    /** The layout's neutral pose, with the rest values of the plain floats. */
    final float[] defaults;

    private final Recipe recipe;
    private final Playable[] playables;
    private final Map<String, Integer> indices = new LinkedHashMap<>();

    /** Without a mask, it covers every target. */
    record Layer(String name, boolean additive, List<String> mask) {}

    @SuppressWarnings("ArrayRecordComponent") // A private copy, never compared.
    private record Blend(float[] thresholds, List<String> clips) {}

    /** What the set was made from. It changes only before the set exists. */
    private static final class Recipe {
        final Map<String, Clip> clips = new LinkedHashMap<>();
        final Map<String, Blend> blends = new LinkedHashMap<>();
        final Map<String, Layer> layers = new LinkedHashMap<>();
        final Map<String, float[]> restFloats = new HashMap<>();

        @Nullable
        String rootBone;

        boolean rootTurns;
    }

    private ClipSet(Recipe recipe) {
        this.recipe = recipe;
        List<Layer> all = new ArrayList<>(List.of(new Layer("", false, List.of())));
        all.addAll(recipe.layers.values());
        layers = List.copyOf(all);
        List<String> named = new ArrayList<>();
        layers.forEach(layer -> named.addAll(layer.mask));
        layout = new PoseLayout(recipe.clips.values(), named);
        rootBone = recipe.rootBone == null ? -1 : layout.indexOf(recipe.rootBone);
        if (recipe.rootBone != null && rootBone < 0) {
            throw Checks.unknown("bone", recipe.rootBone, layout.targets);
        }
        rootTurns = recipe.rootTurns;
        defaults = layout.neutral.clone();
        recipe.restFloats.forEach(this::setRestFloats);
        List<Playable> made = new ArrayList<>();
        recipe.clips.forEach((name, clip) -> {
            indices.put(name, made.size());
            made.add(new Playable(name, new BoundClip[] {new BoundClip(clip, layout, rootBone)}, new float[0]));
        });
        recipe.blends.forEach((name, blend) -> {
            BoundClip[] members = blend.clips.stream()
                    .map(member -> made.get(indexOf(clip(member).name())).clips[0])
                    .toArray(BoundClip[]::new);
            if (indices.put(name, made.size()) != null) {
                throw new IllegalArgumentException("A clip and a blend are both called '" + name + "'.");
            }
            made.add(new Playable(name, members, blend.thresholds));
        });
        playables = made.toArray(Playable[]::new);
    }

    private void setRestFloats(String name, float[] values) {
        int target = layout.floatTarget(name);
        if (values.length != layout.floatCount(target)) {
            throw new IllegalArgumentException("The tracks of '" + name + "' have " + layout.floatCount(target)
                    + " floats, but its rest values are " + values.length + ".");
        }
        System.arraycopy(values, 0, defaults, layout.floatStarts[target], values.length);
    }

    /** As {@link #of(List)}. */
    public static ClipSet of(Clip... clips) {
        return of(List.of(clips));
    }

    /**
     * Returns a set of clips.
     *
     * @throws IllegalArgumentException if two have the same name, or different numbers of plain floats for one target
     */
    public static ClipSet of(List<Clip> clips) {
        Recipe recipe = new Recipe();
        for (Clip clip : clips) {
            if (recipe.clips.put(clip.name(), clip) != null) {
                throw new IllegalArgumentException("Two clips are called '" + clip + "'. Rename one with withName.");
            }
        }
        return new ClipSet(recipe);
    }

    /** Returns the names of the clips in their order, and then those of the blends. */
    public List<String> names() {
        return List.copyOf(indices.keySet());
    }

    /** Returns a clip. */
    public Clip clip(String name) {
        Clip clip = recipe.clips.get(name);
        if (clip == null) {
            throw Checks.unknown("clip", name, recipe.clips.keySet());
        }
        return clip;
    }

    /** Adds a clip. */
    public ClipSet with(Clip clip) {
        return edited(next -> next.clips.put(clip.name(), clip));
    }

    /**
     * Adds a blend, which is played like a clip. It mixes the two clips whose thresholds lie around the
     * {@linkplain AnimationLayer#setParameter parameter}, and keeps them in step: all are at the same share of their length.
     *
     * @param thresholds for each clip, the parameter at which it plays alone, in rising order
     */
    public ClipSet withBlend(String name, float[] thresholds, String... clips) {
        float[] own = Checks.finite("A threshold", thresholds.clone());
        boolean valid = own.length == clips.length && own.length > 0;
        for (int i = 1; i < own.length; i++) {
            valid &= own[i - 1] < own[i];
        }
        if (!valid) {
            throw new IllegalArgumentException(
                    "Blend '" + name + "' needs at least one clip, and a threshold for each, in rising order.");
        }
        return edited(next -> next.blends.put(Objects.requireNonNull(name, "name"), new Blend(own, List.of(clips))));
    }

    /**
     * Adds a layer above the others, whose clips replace what lies under it.
     *
     * @param mask the bones that it covers, each with its descendants; with none, it covers all
     */
    public ClipSet withLayer(String name, String... mask) {
        return withLayer(new Layer(name, false, List.of(mask)));
    }

    /** As {@link #withLayer(String, String...)}, for a layer that adds how far each clip has moved from its first frame. */
    public ClipSet withAdditiveLayer(String name, String... mask) {
        return withLayer(new Layer(name, true, List.of(mask)));
    }

    private ClipSet withLayer(Layer layer) {
        if (layer.name.isEmpty()) {
            throw new IllegalArgumentException("A layer needs a name.");
        }
        return edited(next -> next.layers.put(layer.name, layer));
    }

    /**
     * Takes a bone's travel over the ground out of the pose, and moves the animator's entity by it instead. The ground is
     * that entity's own XZ plane. Only the base layer moves it.
     *
     * @param turns whether the bone's turning about the entity's Y axis is handed over too
     */
    public ClipSet withRootMotion(String bone, boolean turns) {
        return edited(next -> {
            next.rootBone = Objects.requireNonNull(bone, "bone");
            next.rootTurns = turns;
        });
    }

    /** Sets the values that a target's plain floats have while no clip drives them, which are otherwise zero. */
    public ClipSet withRestFloats(String target, float... values) {
        return edited(next -> next.restFloats.put(target, Checks.finite("A rest value", values.clone())));
    }

    private ClipSet edited(Consumer<Recipe> change) {
        Recipe next = new Recipe();
        next.clips.putAll(recipe.clips);
        next.blends.putAll(recipe.blends);
        next.layers.putAll(recipe.layers);
        next.restFloats.putAll(recipe.restFloats);
        next.rootBone = recipe.rootBone;
        next.rootTurns = recipe.rootTurns;
        change.accept(next);
        return new ClipSet(next);
    }

    int indexOf(String name) {
        Integer index = indices.get(name);
        if (index == null) {
            throw Checks.unknown("clip", name, indices.keySet());
        }
        return index;
    }

    Playable playable(int index) {
        return playables[index];
    }

    int layerIndex(String name) {
        for (int i = 0; i < layers.size(); i++) {
            if (layers.get(i).name.equals(name)) {
                return i;
            }
        }
        throw Checks.unknown("layer", name, recipe.layers.keySet());
    }
}
