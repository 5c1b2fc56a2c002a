package dev.orrery.animation;

import dev.orrery.animation.ClipSet.Layer;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;

/** Finds the entities and the {@link Rig} for a set of clips. It changes nothing, so a refusal loses nothing. */
final class Binder {
    /** By target; {@link Entity#NONE} for one that is left out. */
    final long[] bones;

    private final World world;
    private final Hierarchy hierarchy;
    private final long root;
    private final ClipSet clips;
    private final PoseLayout layout;
    /** The animator that the entity has now, which may be an empty one. */
    private final Animator old;

    Binder(World world, long root, ClipSet clips, Animator old) {
        this.world = world;
        this.root = root;
        this.clips = clips;
        this.old = old;
        hierarchy = Hierarchy.of(world);
        layout = clips.layout;
        bones = new long[layout.count()];
    }

    void findByName() {
        Names names = Names.of(world);
        Map<String, Long> nearest = nearestByName(names);
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < bones.length; i++) {
            String target = layout.targets.get(i);
            int known = old.rig.clips.layout.indexOf(target);
            if (known >= 0 && (old.bones[known] == Entity.NONE || hasPose(old.bones[known]))) {
                bones[i] = old.bones[known];
            } else {
                long found = nearest.getOrDefault(target, Entity.NONE);
                bones[i] = found == Entity.NONE && target.contains("/") ? names.find(root, target) : found;
                if (bones[i] == Entity.NONE && known < 0 && layout.parts[i] != Track.Part.FLOATS.bit) {
                    missing.add(target);
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("Nothing under " + Entity.toString(root) + " is called "
                    + Checks.list(missing) + ". Are the clips for another rig? To leave bones out, pass a function that"
                    + " finds them to Animators.add.");
        }
    }

    private Map<String, Long> nearestByName(Names names) {
        Map<String, Long> nearest = new HashMap<>();
        ArrayDeque<Long> parents = new ArrayDeque<>(List.of(root));
        while (!parents.isEmpty()) {
            for (long e = hierarchy.firstChild(parents.remove()); e != Entity.NONE; e = hierarchy.nextSibling(e)) {
                note(nearest, names.get(e), e);
                parents.add(e);
            }
        }
        note(nearest, names.get(root), root);
        return nearest;
    }

    private static void note(Map<String, Long> nearest, @Nullable String name, long entity) {
        if (name != null) {
            nearest.putIfAbsent(name, entity);
        }
    }

    void findWith(ToLongFunction<String> finder) {
        for (int i = 0; i < bones.length; i++) {
            bones[i] = finder.applyAsLong(layout.targets.get(i));
            if (bones[i] != Entity.NONE && !hasPose(bones[i])) {
                throw new IllegalArgumentException("The bone '" + layout.targets.get(i) + "' is "
                        + Entity.toString(bones[i]) + ", which is dead or has no transform.");
            }
        }
    }

    private boolean hasPose(long entity) {
        return world.isAlive(entity) && world.has(entity, LocalTransform.TYPE);
    }

    /** Returns the rig, and stores which parts the old animator has moved from their rest. */
    Rig rig(byte[] driven) {
        float[] rest = clips.defaults.clone();
        Map<Long, Integer> oldTargets = new HashMap<>();
        for (int i = 0; i < old.bones.length; i++) {
            oldTargets.put(old.bones[i], i);
        }
        for (int i = 0; i < bones.length; i++) {
            if (hasPose(bones[i])) {
                Transforms.of(world).pose(bones[i], rest, i * Raw.POSE);
                Integer known = oldTargets.get(bones[i]);
                if (known != null) {
                    driven[i] = old.driven[known];
                    Raw.copyParts(driven[i], old.rig.rest, known * Raw.POSE, rest, i * Raw.POSE);
                }
            }
        }
        boolean[][] masks = clips.layers.stream().map(this::mask).toArray(boolean[][]::new);
        return new Rig(clips, rest, masks, clips.rootBone < 0 ? null : ground(rest));
    }

    private boolean[] mask(Layer layer) {
        boolean[] mask = new boolean[bones.length];
        Arrays.fill(mask, layer.mask().isEmpty());
        Set<Long> covered = new HashSet<>();
        for (String name : layer.mask()) {
            int target = layout.indexOf(name);
            mask[target] = true;
            long top = bones[target];
            if (top == Entity.NONE && layout.parts[target] == 0) {
                throw new IllegalArgumentException(
                        "The mask of layer '" + layer.name() + "' names '" + name + "', which has no entity.");
            }
            for (long e = top; e != Entity.NONE; e = hierarchy.nextInSubtree(top, e)) {
                covered.add(e);
            }
        }
        for (int i = 0; i < bones.length; i++) {
            mask[i] |= covered.contains(bones[i]);
        }
        return mask;
    }

    private Ground ground(float[] rest) {
        long bone = bones[clips.rootBone];
        Matrix4x3d toEntity = new Matrix4x3d();
        long above = bone == Entity.NONE ? Entity.NONE : hierarchy.parent(bone);
        for (; above != root && above != Entity.NONE; above = hierarchy.parent(above)) {
            Matrix4x3f local = Transforms.of(world).localMatrix(above, new Matrix4x3f());
            toEntity = new Matrix4x3d().set(local).mul(toEntity);
        }
        if (above != root || !Double.isFinite(1 / toEntity.determinant())) {
            throw new IllegalArgumentException("Root motion needs the bone '" + layout.targets.get(clips.rootBone)
                    + "' to be a descendant of " + Entity.toString(root) + ", with no scale of zero between them.");
        }
        int at = clips.rootBone * Raw.POSE;
        return new Ground(toEntity, Arrays.copyOfRange(rest, at, at + Raw.POSE), clips.rootTurns);
    }
}
