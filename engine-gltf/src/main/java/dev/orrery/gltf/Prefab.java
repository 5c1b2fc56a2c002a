package dev.orrery.gltf;

import dev.orrery.animation.Animators;
import dev.orrery.animation.Clip;
import dev.orrery.animation.ClipSet;
import dev.orrery.animation.Skin;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.render.Renderable;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A model's entities, in a world of their own that is only read from now on. A mesh's key is its place in the list. The
 * skins' keys stand in saves.
 */
record Prefab(
        World world,
        long root,
        List<GltfNode> nodes,
        Map<Long, GltfNode> byEntity,
        List<GltfMesh> meshes,
        ClipSet clips,
        Map<String, Skin> skins,
        MorphWeights weights) {
    GltfNode nodeOf(long entity) {
        return Objects.requireNonNull(byEntity.get(entity));
    }

    /** Takes nodes depth first. */
    static final class Builder {
        private final World world = new World();
        private final Transforms transforms = Transforms.of(world);
        private final long root = transforms.create();
        private final List<GltfNode> nodes = new ArrayList<>();
        private final List<Long> entities = new ArrayList<>();
        private final Map<Long, GltfNode> byEntity = new HashMap<>();
        private final Map<Integer, Long> byIndex = new HashMap<>();
        private final Map<String, Long> byTarget = new HashMap<>();
        private final Map<GltfMesh, Integer> keys = new LinkedHashMap<>();
        private final MorphWeights morphWeights;
        private final Budget budget;

        Builder(Budget budget, MorphWeights morphWeights) {
            this.morphWeights = morphWeights;
            this.budget = budget;
        }

        /** Returns the node's position. */
        int add(GltfNode node, float[] pose) {
            long entity = transforms.create(node.parent() == GltfNode.NONE ? root : entities.get(node.parent()));
            transforms.setPose(entity, pose, 0);
            if (!node.name().isEmpty()) {
                Names.of(world).set(entity, node.name());
            }
            if (node.mesh() != null) {
                int key = keys.computeIfAbsent(node.mesh(), unused -> keys.size());
                if (key > Renderable.maxMesh()) {
                    throw new Defect("the scene has more than " + key + " meshes, which is the limit");
                }
                Renderables renderables = Renderables.of(world);
                renderables.add(entity, key);
                world.add(entity, GltfMeshes.TAG);
                renderables.setBounds(
                        entity, node.mesh().extent.min(), node.mesh().extent.max());
            }
            if (node.index() != GltfNode.NONE) {
                byIndex.put(node.index(), entity);
                byTarget.put(node.target(), entity);
            }
            nodes.add(node);
            byEntity.put(entity, node);
            entities.add(entity);
            return nodes.size() - 1;
        }

        void addRestWeights(String target, float[] weights) {
            budget.charge(weights.length, Defect.quote(target) + " has " + weights.length + " morph weights");
            morphWeights.setAtRest(target, weights);
        }

        Prefab build(List<Clip> clipList, SkinReader skins) {
            Map<String, Skin> fitted = new HashMap<>();
            for (int i = 0; i < nodes.size(); i++) {
                GltfSkin skin = nodes.get(i).skin();
                GltfMesh mesh = nodes.get(i).mesh();
                if (skin != null && mesh != null) {
                    budget.charge(skin.joints().size(), "skins[" + skin.index() + "] is used once more");
                    long[] joints = skin.joints().stream()
                            .mapToLong(joint -> byIndex.getOrDefault(joint, Entity.NONE))
                            .toArray();
                    Skin fit = skins.fit(skin, mesh);
                    fitted.put("skins[" + skin.index() + "].meshes[" + mesh.index() + "]", fit);
                    Skins.of(world).add(entities.get(i), fit, joints);
                }
            }
            ClipSet clips = morphWeights.addTo(ClipSet.of(clipList));
            if (!clipList.isEmpty()) {
                Animators.of(world).add(root, clips, target -> byTarget.getOrDefault(target, Entity.NONE));
            }
            return new Prefab(
                    world, root, List.copyOf(nodes), byEntity, List.copyOf(keys.keySet()), clips, fitted, morphWeights);
        }
    }
}
