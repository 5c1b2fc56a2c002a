package dev.orrery.gltf;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import dev.orrery.gltf.GltfPrimitive.MorphTarget;
import dev.orrery.gltf.MaterialReader.Surface;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3x2fc;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Decodes primitives. What several share is converted once, and every conversion is charged to the budget. */
final class PrimitiveReader {
    private final AccessorReader accessors;
    private final MaterialReader materials;
    private final Budget budget;
    private final IdentityHashMap<float[], FloatBuffer> plain = new IdentityHashMap<>();
    private final Map<Integer, FloatBuffer> opaqueColors = new HashMap<>();
    private final Map<TexCoordKey, FloatBuffer> texCoords = new HashMap<>();
    private final Map<IndexKey, Indices> indices = new HashMap<>();
    private final Map<List<Integer>, Influences> influences = new HashMap<>();

    private record TexCoordKey(int accessor, Matrix3x2fc transform) {}

    private record IndexKey(@Nullable Integer accessor, int count, int mode) {}

    /** The accessors of a primitive or of a morph target, by name. Each must have one element for each vertex. */
    private final class Attributes {
        final Map<String, Integer> byName;
        final int vertices;
        final String where;

        Attributes(Map<String, Integer> byName, int vertices, String where) {
            this.byName = byName;
            this.vertices = vertices;
            this.where = where;
        }

        int index(String name) {
            int index = Defect.required(byName.get(name), where + "." + name);
            int count = accessors.count(index, where + "." + name);
            if (count != vertices) {
                throw new Defect(where + "." + name + " has " + count + " elements for " + vertices + " vertices");
            }
            return index;
        }

        float[] floats(String name, String type) {
            return accessors.read(index(name), type, where + "." + name);
        }

        FloatBuffer buffer(String name, String type) {
            return plain.computeIfAbsent(floats(name, type), DirectBuffers::copyOf);
        }

        @Nullable
        FloatBuffer optional(String name) {
            return byName.containsKey(name) ? buffer(name, "VEC3") : null;
        }

        void charge(long numbers) {
            budget.charge(numbers, where + " has " + vertices + " vertices to convert");
        }
    }

    PrimitiveReader(AccessorReader accessors, MaterialReader materials, Budget budget) {
        this.accessors = accessors;
        this.materials = materials;
        this.budget = budget;
    }

    /** Reads a primitive that has positions. */
    GltfPrimitive read(MeshPrimitive primitive, String where) {
        int vertices = accessors.count(primitive.getAttributes().get("POSITION"), where + ".attributes.POSITION");
        Attributes attributes = new Attributes(primitive.getAttributes(), vertices, where + ".attributes");
        FloatBuffer positions = attributes.buffer("POSITION", "VEC3");
        Indices list = indices(primitive, vertices, where);
        Surface surface = materials.read(primitive.getMaterial());
        List<MorphTarget> targets = new ArrayList<>();
        for (Map<String, Integer> target : Defect.orEmpty(primitive.getTargets())) {
            Attributes offsets = new Attributes(target, vertices, where + ".targets[" + targets.size() + "]");
            targets.add(new MorphTarget(offsets.optional("POSITION"), offsets.optional("NORMAL")));
        }
        return new GltfPrimitive(
                list.topology(),
                surface.material(),
                list.list(),
                positions,
                attributes.optional("NORMAL"),
                texCoords(attributes, surface),
                colors(attributes),
                influences(attributes),
                targets);
    }

    private Indices indices(MeshPrimitive primitive, int vertices, String where) {
        Integer accessor = primitive.getIndices();
        int count = accessor == null ? vertices : accessors.count(accessor, where + ".indices");
        int mode = requireNonNullElse(primitive.getMode(), Indices.TRIANGLES);
        Indices list = indices.computeIfAbsent(new IndexKey(accessor, count, mode), unused -> {
            budget.charge(Indices.length(mode, count), where + " declares " + count + " indices");
            if (accessor == null) {
                return Indices.of(mode, count, i -> i);
            }
            int[] stored = accessors.readIntegers(accessor, "SCALAR", where + ".indices");
            return Indices.of(mode, count, i -> stored[i]);
        });
        if (list.highest() >= vertices) {
            throw new Defect(where + ".indices holds " + list.highest() + ", but there are " + vertices + " vertices");
        }
        return list;
    }

    private @Nullable FloatBuffer texCoords(Attributes attributes, Surface surface) {
        String name = "TEXCOORD_" + surface.texCoordSet();
        if (!attributes.byName.containsKey(name)) {
            return null;
        }
        return texCoords.computeIfAbsent(new TexCoordKey(attributes.index(name), surface.texCoordTransform()), key -> {
            attributes.charge(2L * attributes.vertices);
            float[] values = attributes.floats(name, "VEC2").clone();
            Vector2f place = new Vector2f();
            for (int i = 0; i < values.length; i += 2) {
                key.transform().transformPosition(values[i], values[i + 1], place);
                values[i] = place.x;
                values[i + 1] = place.y;
            }
            return DirectBuffers.copyOf(values);
        });
    }

    private @Nullable FloatBuffer colors(Attributes attributes) {
        if (!attributes.byName.containsKey("COLOR_0")) {
            return null;
        }
        int index = attributes.index("COLOR_0");
        if (!"VEC3".equals(accessors.find(index, attributes.where).getType())) {
            return attributes.buffer("COLOR_0", "VEC4");
        }
        return opaqueColors.computeIfAbsent(index, unused -> {
            attributes.charge(4L * attributes.vertices);
            float[] rgb = attributes.floats("COLOR_0", "VEC3");
            float[] rgba = new float[4 * attributes.vertices];
            Arrays.fill(rgba, 1);
            for (int vertex = 0; vertex < attributes.vertices; vertex++) {
                System.arraycopy(rgb, 3 * vertex, rgba, 4 * vertex, 3);
            }
            return DirectBuffers.copyOf(rgba);
        });
    }

    private @Nullable Influences influences(Attributes attributes) {
        List<Integer> key = new ArrayList<>();
        for (int set = 0; attributes.byName.containsKey("JOINTS_" + set); set++) {
            key.add(attributes.index("JOINTS_" + set));
            key.add(attributes.index("WEIGHTS_" + set));
        }
        if (key.isEmpty()) {
            return null;
        }
        return influences.computeIfAbsent(key, unused -> {
            attributes.charge((long) Influences.PER_VERTEX * attributes.vertices * key.size());
            List<int[]> joints = new ArrayList<>();
            List<float[]> weights = new ArrayList<>();
            for (int set = 0; set < key.size() / 2; set++) {
                joints.add(accessors.readIntegers(key.get(2 * set), "VEC4", attributes.where + ".JOINTS_" + set));
                weights.add(attributes.floats("WEIGHTS_" + set, "VEC4"));
            }
            return Influences.of(joints, weights, attributes.where);
        });
    }
}
