package dev.orrery.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import de.javagl.jgltf.impl.v2.Node;
import java.util.List;

/** Adds the scene's nodes to a prefab. */
final class NodeReader {
    private final Document document;
    private final List<Node> nodes;
    private final List<String> targets;
    private final MeshReader meshes;
    private final SkinReader skins;
    private final Instances instances;
    private final Prefab.Builder prefab;

    NodeReader(Document document, MeshReader meshes, SkinReader skins, Instances instances, Prefab.Builder prefab) {
        this.document = document;
        this.meshes = meshes;
        this.skins = skins;
        this.instances = instances;
        this.prefab = prefab;
        nodes = Defect.orEmpty(document.gltf().getNodes());
        targets = UniqueNames.of(nodes, Node::getName);
    }

    /** Returns what clips call the node that has this index in the file. */
    String targetOf(int index) {
        return targets.get(index);
    }

    void read(SceneTree tree) {
        int[] positions = new int[nodes.size()];
        for (int index : tree.depthFirst()) {
            int parent = tree.parent(index);
            positions[index] = add(index, parent == GltfNode.NONE ? GltfNode.NONE : positions[parent]);
        }
    }

    private int add(int index, int parent) {
        Node node = nodes.get(index);
        String where = "nodes[" + index + "]";
        String name = Defect.orEmpty(node.getName());
        String target = targetOf(index);
        GltfMesh mesh = node.getMesh() == null ? null : meshes.read(node.getMesh(), where + ".mesh");
        GltfSkin skin = node.getSkin() == null ? null : skins.find(node.getSkin(), mesh, where + ".skin");
        if (mesh != null && mesh.morphTargetCount > 0) {
            addRestWeights(node, target, mesh, where);
        }
        JsonNode instancing =
                Instances.attributesOf(document.json().path("nodes").path(index));
        if (mesh == null || instancing.isEmpty()) {
            return prefab.add(new GltfNode(index, name, target, parent, mesh, skin), RestPose.of(node, where));
        }
        int position = prefab.add(new GltfNode(index, name, target, parent, null, null), RestPose.of(node, where));
        GltfNode instance = new GltfNode(GltfNode.NONE, "", target, position, mesh, skin);
        instances.forEachPose(instancing, where, pose -> prefab.add(instance, pose));
        return position;
    }

    private void addRestWeights(Node node, String target, GltfMesh mesh, String where) {
        List<Float> given = Defect.orEmpty(
                node.getWeights() != null
                        ? node.getWeights()
                        : document.gltf().getMeshes().get(mesh.index()).getWeights());
        float[] weights = new float[mesh.morphTargetCount];
        for (int i = 0; i < Math.min(weights.length, given.size()); i++) {
            weights[i] = given.get(i);
        }
        prefab.addRestWeights(target, Defect.finite(weights, "the weights of " + where));
    }
}
