package dev.orrery.examples.gltf;

import static de.javagl.jgltf.model.GltfConstants.GL_BYTE;
import static de.javagl.jgltf.model.GltfConstants.GL_FLOAT;
import static de.javagl.jgltf.model.GltfConstants.GL_SHORT;
import static de.javagl.jgltf.model.GltfConstants.GL_UNSIGNED_BYTE;
import static de.javagl.jgltf.model.GltfConstants.GL_UNSIGNED_SHORT;
import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.impl.v2.AccessorSparseIndices;
import de.javagl.jgltf.impl.v2.AccessorSparseValues;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.model.Accessors;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Decodes scalar and vector accessors to floats, each once, checking every range before it is read. */
final class AccessorReader {
    private final GlTF gltf;
    private final BufferStore buffers;
    private final IdentityHashMap<Accessor, float[]> decoded = new IdentityHashMap<>();
    private long numbers;

    AccessorReader(GlTF gltf, BufferStore buffers) {
        this.gltf = gltf;
        this.buffers = buffers;
    }

    /** Returns the finite components of the accessor that {@code user} refers to. The array is shared. */
    float[] read(@Nullable Integer index, String type, String user) {
        Accessor accessor = Defect.element(gltf.getAccessors(), "accessors", index, user);
        String where = "accessors[" + index + "]";
        if (!type.equals(Defect.required(accessor.getType(), where + ".type"))) {
            throw new Defect(user + " needs a " + type + " accessor, but " + where + " is " + accessor.getType());
        }
        return decoded.computeIfAbsent(accessor, unused -> Defect.finite(decode(accessor, where), where));
    }

    /** Returns what a stored component stands for, which differs if the accessor is normalised. */
    static float dequantise(Accessor accessor, double stored) {
        if (!requireNonNullElse(accessor.isNormalized(), false)) {
            return (float) stored;
        }
        return (float)
                switch (requireNonNullElse(accessor.getComponentType(), GL_FLOAT)) {
                    case GL_BYTE -> Math.max(stored / 127, -1);
                    case GL_UNSIGNED_BYTE -> stored / 255;
                    case GL_SHORT -> Math.max(stored / 32767, -1);
                    case GL_UNSIGNED_SHORT -> stored / 65535;
                    default -> stored;
                };
    }

    private float[] decode(Accessor accessor, String where) {
        int count = Defect.required(accessor.getCount(), where + ".count");
        int type = Defect.required(accessor.getComponentType(), where + ".componentType");
        int width = Accessors.getNumComponentsForAccessorType(accessor.getType());
        if (numbers + (long) count * width > GltfReader.MAX_ANIMATION_NUMBERS) {
            throw new Defect(where + " declares " + count + " elements, which takes the animations past the limit of "
                    + GltfReader.MAX_ANIMATION_NUMBERS + " numbers");
        }
        Elements dense = accessor.getBufferView() == null
                ? null
                : elements(accessor.getBufferView(), accessor.getByteOffset(), type, width, count, where);
        float[] values = new float[count * width];
        numbers += values.length;
        for (int i = 0; dense != null && i < values.length; i++) {
            values[i] = dequantise(accessor, dense.get(i / width, i % width));
        }
        if (accessor.getSparse() != null) {
            substitute(accessor, values, width, where + ".sparse");
        }
        return values;
    }

    private void substitute(Accessor accessor, float[] values, int width, String where) {
        AccessorSparse sparse = accessor.getSparse();
        int count = Defect.required(sparse.getCount(), where + ".count");
        AccessorSparseIndices at = Defect.required(sparse.getIndices(), where + ".indices");
        AccessorSparseValues with = Defect.required(sparse.getValues(), where + ".values");
        int indexType = Defect.required(at.getComponentType(), where + ".indices.componentType");
        Elements indices = elements(at.getBufferView(), at.getByteOffset(), indexType, 1, count, where + ".indices");
        Elements substitutes = elements(
                with.getBufferView(),
                with.getByteOffset(),
                accessor.getComponentType(),
                width,
                count,
                where + ".values");
        long previous = -1;
        for (int i = 0; i < count; i++) {
            long index = (long) indices.get(i, 0);
            if (index <= previous || index >= accessor.getCount()) {
                throw new Defect(where + ".indices holds " + index + ", but they must increase and stay below "
                        + accessor.getCount());
            }
            for (int component = 0; component < width; component++) {
                values[(int) index * width + component] = dequantise(accessor, substitutes.get(i, component));
            }
            previous = index;
        }
    }

    private Elements elements(
            @Nullable Integer viewIndex, @Nullable Integer byteOffset, int type, int width, int count, String where) {
        BufferView view = Defect.element(gltf.getBufferViews(), "bufferViews", viewIndex, where + ".bufferView");
        String viewName = "bufferViews[" + viewIndex + "]";
        ByteBuffer bytes = buffers.bytesOf(view, viewName);
        int size = width * Accessors.getNumBytesForAccessorComponentType(type);
        int stride = requireNonNullElse(view.getByteStride(), size);
        int offset = requireNonNullElse(byteOffset, 0);
        if (stride < size) {
            throw new Defect(viewName + ".byteStride is " + stride + ", but an element of " + where + " takes " + size);
        }
        if (offset + (count - 1L) * stride + size > bytes.limit()) {
            throw new Defect(where + " runs past the end of " + viewName);
        }
        return new Elements(bytes, offset, stride, type);
    }

    private record Elements(ByteBuffer bytes, int offset, int stride, int type) {
        double get(int element, int component) {
            int at = offset + element * stride + component * Accessors.getNumBytesForAccessorComponentType(type);
            return switch (type) {
                case GL_BYTE -> bytes.get(at);
                case GL_UNSIGNED_BYTE -> Byte.toUnsignedInt(bytes.get(at));
                case GL_SHORT -> bytes.getShort(at);
                case GL_UNSIGNED_SHORT -> Short.toUnsignedInt(bytes.getShort(at));
                case GL_FLOAT -> bytes.getFloat(at);
                default -> (double) Integer.toUnsignedLong(bytes.getInt(at));
            };
        }
    }
}
