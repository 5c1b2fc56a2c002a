package dev.orrery.gltf;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Accessor;
import de.javagl.jgltf.impl.v2.AccessorSparse;
import de.javagl.jgltf.impl.v2.AccessorSparseIndices;
import de.javagl.jgltf.impl.v2.AccessorSparseValues;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes accessors, each once and against a budget of numbers, checking every range before anything is allocated. */
final class AccessorReader {
    private static final int GL_BYTE = 5120;
    private static final int GL_UNSIGNED_BYTE = 5121;
    private static final int GL_SHORT = 5122;
    private static final int GL_UNSIGNED_SHORT = 5123;
    private static final int GL_UNSIGNED_INT = 5125;
    private static final int GL_FLOAT = 5126;
    private static final Map<String, Integer> WIDTHS = Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

    private final GlTF gltf;
    private final BufferStore buffers;
    private final Budget budget;
    private final IdentityHashMap<Accessor, float[]> floats = new IdentityHashMap<>();
    private final IdentityHashMap<Accessor, int[]> integers = new IdentityHashMap<>();

    private interface Sink {
        void accept(int position, double stored);
    }

    AccessorReader(GlTF gltf, BufferStore buffers, Budget budget) {
        this.gltf = gltf;
        this.buffers = buffers;
        this.budget = budget;
    }

    /** Returns the accessor that {@code user} refers to. */
    Accessor find(@Nullable Integer index, String user) {
        return Defect.element(gltf.getAccessors(), "accessors", index, user);
    }

    /** Returns the number of elements that an accessor declares. */
    int count(@Nullable Integer index, String user) {
        return Defect.required(find(index, user).getCount(), "accessors[" + index + "].count");
    }

    /** Returns an accessor's finite components. The array is shared. */
    float[] read(@Nullable Integer index, String type, String user) {
        String where = "accessors[" + index + "]";
        return floats.computeIfAbsent(find(index, type, user), accessor -> {
            Elements dense = admit(accessor, where);
            float[] values = new float[accessor.getCount() * widthOf(accessor)];
            decode(accessor, dense, where, (at, stored) -> values[at] = dequantise(accessor, stored));
            return Defect.finite(values, where);
        });
    }

    /** Returns an accessor's unsigned integers, with the largest int for any beyond that. The array is shared. */
    int[] readIntegers(@Nullable Integer index, String type, String user) {
        String where = "accessors[" + index + "]";
        return integers.computeIfAbsent(find(index, type, user), accessor -> {
            Elements dense = admit(accessor, where);
            int stored = accessor.getComponentType();
            if (stored != GL_UNSIGNED_BYTE && stored != GL_UNSIGNED_SHORT && stored != GL_UNSIGNED_INT) {
                throw new Defect(user + " needs unsigned integers, but " + where + ".componentType is " + stored);
            }
            int[] values = new int[accessor.getCount() * widthOf(accessor)];
            decode(accessor, dense, where, (at, value) -> values[at] = (int) value);
            return values;
        });
    }

    private Accessor find(@Nullable Integer index, String type, String user) {
        Accessor accessor = find(index, user);
        String where = "accessors[" + index + "]";
        if (!type.equals(Defect.required(accessor.getType(), where + ".type"))) {
            throw new Defect(user + " needs a " + type + " accessor, but " + where + " is " + accessor.getType());
        }
        return accessor;
    }

    private static int widthOf(Accessor accessor) {
        return Defect.required(WIDTHS.get(accessor.getType()), "an accessor's type");
    }

    private static int bytesOf(int componentType) {
        return switch (componentType) {
            case GL_BYTE, GL_UNSIGNED_BYTE -> 1;
            case GL_SHORT, GL_UNSIGNED_SHORT -> 2;
            default -> 4;
        };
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

    /** Checks an accessor's size, and returns where its elements are stored. Without that, they are zeros. */
    private @Nullable Elements admit(Accessor accessor, String where) {
        int count = Defect.required(accessor.getCount(), where + ".count");
        int type = Defect.required(accessor.getComponentType(), where + ".componentType");
        int width = widthOf(accessor);
        budget.charge((long) count * width, where + " declares " + count + " elements");
        return accessor.getBufferView() == null
                ? null
                : elements(accessor.getBufferView(), accessor.getByteOffset(), type, width, count, where);
    }

    private void decode(Accessor accessor, @Nullable Elements dense, String where, Sink sink) {
        int width = widthOf(accessor);
        int count = accessor.getCount();
        for (int element = 0; dense != null && element < count; element++) {
            for (int component = 0; component < width; component++) {
                sink.accept(element * width + component, dense.get(element, component));
            }
        }
        if (accessor.getSparse() != null) {
            substitute(accessor, sink, width, where + ".sparse");
        }
    }

    private void substitute(Accessor accessor, Sink sink, int width, String where) {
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
                sink.accept((int) index * width + component, substitutes.get(i, component));
            }
            previous = index;
        }
    }

    private Elements elements(
            @Nullable Integer viewIndex, @Nullable Integer byteOffset, int type, int width, int count, String where) {
        BufferView view = Defect.element(gltf.getBufferViews(), "bufferViews", viewIndex, where + ".bufferView");
        String viewName = "bufferViews[" + viewIndex + "]";
        ByteBuffer bytes = buffers.bytesOf(viewIndex, where + ".bufferView");
        int size = width * bytesOf(type);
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
            int at = offset + element * stride + component * bytesOf(type);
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
