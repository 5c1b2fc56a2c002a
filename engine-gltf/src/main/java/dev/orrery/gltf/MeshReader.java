package dev.orrery.gltf;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Mesh;
import de.javagl.jgltf.impl.v2.MeshPrimitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;

/** Reads the meshes that the scene uses, each once. */
final class MeshReader {
    private final GlTF gltf;
    private final AccessorReader accessors;
    private final PrimitiveReader primitives;
    private final Budget budget;
    private final Map<Integer, GltfMesh> meshes = new HashMap<>();
    private final Map<Vertices, Extent> extents = new HashMap<>();

    /** Exporters give each material a primitive over the same vertices, which are then measured once. */
    private record Vertices(int positions, List<Map<String, Integer>> targets) {}

    MeshReader(GlTF gltf, AccessorReader accessors, PrimitiveReader primitives, Budget budget) {
        this.gltf = gltf;
        this.accessors = accessors;
        this.primitives = primitives;
        this.budget = budget;
    }

    GltfMesh read(int index, String user) {
        Mesh mesh = Defect.element(gltf.getMeshes(), "meshes", index, user);
        return meshes.computeIfAbsent(index, unused -> decode(mesh, index));
    }

    private GltfMesh decode(Mesh mesh, int index) {
        List<MeshPrimitive> declared = Defect.orEmpty(mesh.getPrimitives());
        List<GltfPrimitive> decoded = new ArrayList<>();
        List<Extent> boxes = new ArrayList<>();
        int targetCount = 0;
        for (int i = 0; i < declared.size(); i++) {
            MeshPrimitive primitive = declared.get(i);
            String where = "meshes[" + index + "].primitives[" + i + "]";
            List<Map<String, Integer>> targets = Defect.orEmpty(primitive.getTargets());
            targetCount = Math.max(targetCount, targets.size());
            Integer position = primitive.getAttributes() == null
                    ? null
                    : primitive.getAttributes().get("POSITION");
            if (position == null) {
                continue;
            }
            Accessor accessor = accessors.find(position, where + ".attributes.POSITION");
            Extent box = declaredExtent(accessor, "accessors[" + position + "]");
            // Otherwise only an extension can supply the vertices.
            if (accessor.getBufferView() != null || accessor.getSparse() != null) {
                GltfPrimitive part = primitives.read(primitive, where);
                decoded.add(part);
                box = extents.computeIfAbsent(new Vertices(position, targets), unused -> measure(part, where));
            }
            boxes.add(box);
        }
        return new GltfMesh(
                index,
                Defect.orEmpty(mesh.getName()),
                decoded.size() == boxes.size() ? decoded : List.of(),
                boxes.stream().reduce(Extent::union).orElse(Extent.UNIT),
                targetCount);
    }

    private Extent measure(GltfPrimitive primitive, String where) {
        budget.charge(
                (1L + primitive.morphTargetCount()) * primitive.vertexCount(), where + " has vertices to measure");
        Extent box = Extent.of(primitive);
        if (!box.min().isFinite() || !box.max().isFinite()) {
            throw new Defect(where + " has morph targets too large for 32-bit floats");
        }
        return box;
    }

    private static Extent declaredExtent(Accessor accessor, String where) {
        if (accessor.getMin() == null || accessor.getMax() == null) {
            return Extent.UNIT;
        }
        Vector3f min = corner(accessor, accessor.getMin(), where + ".min");
        Vector3f max = corner(accessor, accessor.getMax(), where + ".max");
        if (min.x > max.x || min.y > max.y || min.z > max.z) {
            throw new Defect(where + ".min is greater than its max");
        }
        return new Extent(min, max);
    }

    private static Vector3f corner(Accessor accessor, Number[] stored, String where) {
        float[] corner = new float[3];
        if (stored.length != corner.length) {
            throw new Defect(where + " has " + stored.length + " numbers, but a position has 3");
        }
        for (int axis = 0; axis < corner.length; axis++) {
            corner[axis] = AccessorReader.dequantise(accessor, stored[axis].doubleValue());
        }
        return new Vector3f(Defect.finite(corner, where));
    }
}
