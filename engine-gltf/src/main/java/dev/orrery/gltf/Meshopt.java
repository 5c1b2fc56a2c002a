package dev.orrery.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** How a buffer view was compressed with meshopt. The native decoder trusts these values, so all are checked first. */
record Meshopt(String mode, String filter, int count, int stride) {
    private static final int LONGEST_STRIDE = 256;

    static Meshopt of(JsonNode extension, int viewLength, String where) {
        int count = JsonBinder.requiredNumber(extension, "count", where);
        int stride = JsonBinder.requiredNumber(extension, "byteStride", where);
        String mode = extension.path("mode").asText();
        String filter = extension.path("filter").asText("NONE");
        boolean isIndex = (stride == 2 || stride == 4) && filter.equals("NONE");
        boolean fitsMode = switch (mode) {
            case "ATTRIBUTES" -> stride > 0 && stride % 4 == 0 && stride <= LONGEST_STRIDE;
            case "TRIANGLES" -> isIndex && count % 3 == 0;
            case "INDICES" -> isIndex;
            default -> throw new Defect(where + " has the unknown mode " + Defect.quote(mode));
        };
        boolean fitsFilter = switch (filter) {
            case "NONE", "EXPONENTIAL" -> true;
            case "OCTAHEDRAL", "COLOR" -> stride == 4 || stride == 8;
            case "QUATERNION" -> stride == 8;
            default -> throw new Defect(where + " has the unknown filter " + Defect.quote(filter));
        };
        String declared = where + " declares " + count + " elements of " + stride + " bytes";
        if (!fitsMode || !fitsFilter) {
            throw new Defect(declared + ", which mode " + mode + " with filter " + filter + " does not allow");
        }
        if ((long) count * stride != viewLength) {
            throw new Defect(declared + ", but its view has " + viewLength + " bytes");
        }
        return new Meshopt(mode, filter, count, stride);
    }

    ByteBuffer decode(ByteBuffer compressed, String where) {
        ByteBuffer dest = ByteBuffer.allocateDirect(count * stride);
        ByteBuffer source = DirectBuffers.copyOf(compressed);
        try {
            if (!Binding.decode(this, source, dest)) {
                throw new Defect(where + " holds damaged data");
            }
        } catch (LinkageError absent) {
            throw new Defect("the file is compressed with meshopt, and the decoder did not load. Add"
                    + " org.lwjgl:lwjgl-meshoptimizer, with its natives and those of org.lwjgl:lwjgl,"
                    + " or export the file without compression");
        } finally {
            // The native code has only the address, which does not keep the buffer alive.
            Reference.reachabilityFence(source);
        }
        return dest;
    }

    /** The only class that names LWJGL, which may be absent. */
    private static final class Binding {
        static boolean decode(Meshopt format, ByteBuffer source, ByteBuffer dest) {
            int count = format.count();
            int stride = format.stride();
            int status = switch (format.mode()) {
                case "ATTRIBUTES" -> MeshOptimizer.meshopt_decodeVertexBuffer(dest, count, stride, source);
                case "TRIANGLES" -> MeshOptimizer.meshopt_decodeIndexBuffer(dest, count, stride, source);
                default -> MeshOptimizer.meshopt_decodeIndexSequence(dest, count, stride, source);
            };
            switch (format.filter()) {
                case "OCTAHEDRAL" -> MeshOptimizer.meshopt_decodeFilterOct(dest, count, stride);
                case "QUATERNION" -> MeshOptimizer.meshopt_decodeFilterQuat(dest, count, stride);
                case "EXPONENTIAL" -> MeshOptimizer.meshopt_decodeFilterExp(dest, count, stride);
                case "COLOR" -> MeshOptimizer.meshopt_decodeFilterColor(dest, count, stride);
                default -> {}
            }
            return status == 0;
        }
    }
}
