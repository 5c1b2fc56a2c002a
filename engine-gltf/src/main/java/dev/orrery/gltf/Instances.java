package dev.orrery.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.function.Consumer;

/** Reads the poses of EXT_mesh_gpu_instancing, which are relative to the node that has the extension. */
final class Instances {
    private final AccessorReader accessors;
    private final Budget budget = new Budget("the scene", GltfReader.MAX_INSTANCES, "instances");

    Instances(AccessorReader accessors) {
        this.accessors = accessors;
    }

    /** Returns the accessors of a node's instances by name, which is empty if it has none. */
    static JsonNode attributesOf(JsonNode node) {
        return node.path("extensions").path(Extensions.INSTANCING).path("attributes");
    }

    void forEachPose(JsonNode attributes, String node, Consumer<float[]> action) {
        String where = node + ".extensions." + Extensions.INSTANCING + ".attributes";
        int count = count(attributes, where);
        budget.charge(count, node + " declares " + count + " instances");
        float[] translations = read(attributes, "TRANSLATION", "VEC3", where);
        float[] rotations = read(attributes, "ROTATION", "VEC4", where);
        float[] scales = read(attributes, "SCALE", "VEC3", where);
        float[] pose = RestPose.identity();
        for (int i = 0; i < count; i++) {
            copy(translations, i, 3, pose, RestPose.TRANSLATION);
            copy(rotations, i, 4, pose, RestPose.ROTATION);
            copy(scales, i, 3, pose, RestPose.SCALE);
            normaliseRotation(pose, where, i);
            action.accept(pose);
        }
    }

    /** An application's own attributes count too. */
    private int count(JsonNode attributes, String where) {
        int[] counts = attributes.properties().stream()
                .map(attribute -> attribute.getKey())
                .mapToInt(name -> accessors.count(JsonBinder.number(attributes, name, where), where + "." + name))
                .distinct()
                .limit(2)
                .toArray();
        if (counts.length != 1) {
            throw new Defect(
                    where + " must name accessors of one length, but their lengths are " + Arrays.toString(counts));
        }
        return counts[0];
    }

    private float[] read(JsonNode attributes, String name, String type, String where) {
        Integer index = JsonBinder.number(attributes, name, where);
        return index == null ? new float[0] : accessors.read(index, type, where + "." + name);
    }

    private static void copy(float[] values, int instance, int width, float[] pose, int start) {
        if (values.length > 0) {
            System.arraycopy(values, instance * width, pose, start, width);
        }
    }

    private static void normaliseRotation(float[] pose, String where, int instance) {
        double length = 0;
        for (int i = RestPose.ROTATION; i < RestPose.SCALE; i++) {
            length += (double) pose[i] * pose[i];
        }
        if (length == 0) {
            throw new Defect(where + ".ROTATION has a zero quaternion, for instance " + instance);
        }
        for (int i = RestPose.ROTATION; i < RestPose.SCALE; i++) {
            pose[i] = (float) (pose[i] / Math.sqrt(length));
        }
    }
}
