package dev.orrery.gltf;

import static java.util.Objects.requireNonNull;

import de.javagl.jgltf.impl.v2.GlTF;
import dev.orrery.animation.Skin;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the skins whose joints are in the scene, and fits them to meshes. */
final class SkinReader {
    private static final int MATRIX_FLOATS = 16;
    private static final int CORNERS = 8;
    private static final double LAST_ROW_TOLERANCE = 1e-3;

    private final GlTF gltf;
    private final AccessorReader accessors;
    private final Budget budget;
    private final Map<Integer, GltfSkin> skins = new LinkedHashMap<>();
    private final Map<Pair, Skin> fitted = new HashMap<>();

    private record Pair(GltfSkin skin, GltfMesh mesh) {}

    SkinReader(GlTF gltf, SceneTree tree, AccessorReader accessors, Budget budget) {
        this.gltf = gltf;
        this.accessors = accessors;
        this.budget = budget;
        var declared = Defect.orEmpty(gltf.getSkins());
        for (int index = 0; index < declared.size(); index++) {
            var skin = declared.get(index);
            String where = "skins[" + index + "]";
            List<Integer> joints = Defect.orEmpty(skin.getJoints());
            joints.forEach(joint -> Defect.element(gltf.getNodes(), "nodes", joint, where + ".joints"));
            if (!joints.isEmpty() && joints.stream().allMatch(tree::contains)) {
                float[] matrices =
                        matrices(skin.getInverseBindMatrices(), joints.size(), where + ".inverseBindMatrices");
                skins.put(index, new GltfSkin(index, Defect.orEmpty(skin.getName()), joints, matrices));
            }
        }
    }

    List<GltfSkin> all() {
        return List.copyOf(skins.values());
    }

    private float[] matrices(@Nullable Integer accessor, int joints, String where) {
        budget.charge((long) MATRIX_FLOATS * joints, where + " is for " + joints + " joints");
        if (accessor == null) {
            float[] identities = new float[MATRIX_FLOATS * joints];
            for (int i = 0; i < identities.length; i++) {
                identities[i] = i % MATRIX_FLOATS % 5 == 0 ? 1 : 0;
            }
            return identities;
        }
        int count = accessors.count(accessor, where);
        if (count < joints) {
            throw new Defect(where + " has " + count + " matrices for " + joints + " joints");
        }
        float[] matrices = Arrays.copyOf(accessors.read(accessor, "MAT4", where), MATRIX_FLOATS * joints);
        for (int at = 0; at < matrices.length; at += MATRIX_FLOATS) {
            if (Math.abs(matrices[at + 3]) + Math.abs(matrices[at + 7]) + Math.abs(matrices[at + 11])
                    > LAST_ROW_TOLERANCE) {
                throw new Defect(
                        where + " has a matrix whose last row is not 0, 0, 0, 1, for joint " + at / MATRIX_FLOATS);
            }
        }
        return matrices;
    }

    /** Returns the skin that a node refers to, or null if it has no mesh that joints bend. */
    @Nullable
    GltfSkin find(int index, @Nullable GltfMesh mesh, String user) {
        Defect.element(gltf.getSkins(), "skins", index, user);
        if (mesh == null || isRigid(mesh)) {
            return null;
        }
        GltfSkin skin = skins.get(index);
        if (skin == null) {
            throw new Defect(user + " refers to skins[" + index + "], whose joints are missing from the scene");
        }
        return skin;
    }

    private static boolean isRigid(GltfMesh mesh) {
        return !mesh.primitives().isEmpty() && mesh.primitives().stream().allMatch(part -> part.highestJoint() < 0);
    }

    /** Returns the skin with the bounds that this mesh gives its joints. */
    Skin fit(GltfSkin skin, GltfMesh mesh) {
        return fitted.computeIfAbsent(new Pair(skin, mesh), unused -> {
            String pair = "meshes[" + mesh.index() + "] under skins[" + skin.index() + "]";
            budget.charge((long) MATRIX_FLOATS * skin.joints().size(), pair + " has joints to measure");
            try {
                return mesh.primitives().isEmpty()
                        ? Skin.of(skin.inverseBindMatrices(), mesh.extent.min(), mesh.extent.max())
                        : fitVertices(skin, mesh, pair);
            } catch (IllegalArgumentException refused) {
                throw Defect.from(refused, pair);
            }
        });
    }

    /** A vertex that morph targets move counts as the corners of the box that it can reach. */
    private Skin fitVertices(GltfSkin skin, GltfMesh mesh, String pair) {
        int[] count = {0};
        for (GltfPrimitive part : mesh.primitives()) {
            if (part.highestJoint() < 0) {
                throw new Defect(pair + " has JOINTS_0 in only some of its primitives");
            }
            if (part.highestJoint() >= skin.joints().size()) {
                throw new Defect(pair + " uses joint " + part.highestJoint() + ", but the last is "
                        + (skin.joints().size() - 1));
            }
            long points = (part.morphTargetCount() > 0 ? CORNERS : 1L) * part.vertexCount();
            budget.charge(
                    3 * points + (long) part.morphTargetCount() * part.vertexCount(),
                    pair + " has vertices to measure");
            Extent.forEachVertex(part, (vertex, low, high) -> count[0] += low.equals(high) ? 1 : CORNERS);
        }
        FloatBuffer points = FloatBuffer.allocate(3 * count[0]);
        IntBuffer joints = IntBuffer.allocate(Influences.PER_VERTEX * count[0]);
        FloatBuffer weights = FloatBuffer.allocate(joints.capacity());
        for (GltfPrimitive part : mesh.primitives()) {
            IntBuffer partJoints = requireNonNull(part.joints());
            FloatBuffer partWeights = requireNonNull(part.weights());
            Extent.forEachVertex(part, (vertex, low, high) -> {
                for (int corner = low.equals(high) ? 0 : CORNERS - 1; corner >= 0; corner--) {
                    for (int axis = 0; axis < 3; axis++) {
                        points.put(((corner >> axis & 1) == 0 ? low : high).get(axis));
                    }
                    for (int i = 0; i < Influences.PER_VERTEX; i++) {
                        joints.put(partJoints.get(Influences.PER_VERTEX * vertex + i));
                        weights.put(partWeights.get(Influences.PER_VERTEX * vertex + i));
                    }
                }
            });
        }
        return Skin.of(skin.inverseBindMatrices(), points.array(), joints.array(), weights.array());
    }
}
