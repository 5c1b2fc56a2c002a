package dev.orrery.gltf;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import de.javagl.jgltf.impl.v2.Buffer;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds every buffer of a file and checks its length, and gives the bytes of views, decompressed if need be. */
final class BufferStore {
    private final GlTF gltf;
    private final Map<Integer, ByteBuffer> contents = new HashMap<>();
    private final Map<Integer, JsonNode> meshoptByView = new HashMap<>();
    private final Map<Integer, ByteBuffer> decompressed = new HashMap<>();
    private final Budget budget = new Budget("the decompressed data", GltfReader.MAX_BYTES, "bytes");

    BufferStore(Document document, Uris uris, @Nullable ByteBuffer binaryChunk) {
        gltf = document.gltf();
        // The uncompressed copy of meshopt's data is optional, and often not handed on.
        Set<Integer> optional = new HashSet<>();
        List<BufferView> views = Defect.orEmpty(gltf.getBufferViews());
        for (int view = 0; view < views.size(); view++) {
            JsonNode extensions = document.json().path("bufferViews").path(view).path("extensions");
            for (String name : Extensions.MESHOPT) {
                if (extensions.has(name)) {
                    meshoptByView.put(view, extensions.path(name));
                    optional.add(views.get(view).getBuffer());
                }
            }
        }
        List<Buffer> buffers = Defect.orEmpty(gltf.getBuffers());
        for (int index = 0; index < buffers.size(); index++) {
            String where = "buffers[" + index + "]";
            try {
                contents.put(index, open(buffers.get(index), uris, index == 0 ? binaryChunk : null, where));
            } catch (Defect unreadable) {
                if (!optional.contains(index)) {
                    throw unreadable;
                }
            }
        }
    }

    private static ByteBuffer open(Buffer buffer, Uris uris, @Nullable ByteBuffer binaryChunk, String where) {
        int length = Defect.required(buffer.getByteLength(), where + ".byteLength");
        ByteBuffer data = buffer.getUri() == null ? binaryChunk : uris.open(buffer.getUri(), length, where);
        if (data == null) {
            throw new Defect(where + " is missing: it has no uri, and is not the binary chunk of a GLB");
        }
        if (data.limit() < length) {
            throw new Defect(where + " is cut short: it declares " + length + " bytes and has " + data.limit());
        }
        return data.slice(0, length);
    }

    /** Returns the bytes of the view that {@code user} refers to. */
    ByteBuffer bytesOf(@Nullable Integer index, String user) {
        BufferView view = Defect.element(gltf.getBufferViews(), "bufferViews", index, user);
        String where = "bufferViews[" + index + "]";
        int length = Defect.required(view.getByteLength(), where + ".byteLength");
        JsonNode meshopt = meshoptByView.get(index);
        ByteBuffer bytes = meshopt == null || contents.containsKey(view.getBuffer())
                ? slice(view.getBuffer(), requireNonNullElse(view.getByteOffset(), 0), length, where)
                : decompressed.computeIfAbsent(index, unused -> decompress(meshopt, length, where + "'s meshopt"));
        return bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer decompress(JsonNode extension, int length, String where) {
        Meshopt format = Meshopt.of(extension, length, where);
        budget.charge(length, where + " declares " + length + " bytes");
        ByteBuffer compressed = slice(
                JsonBinder.number(extension, "buffer", where),
                requireNonNullElse(JsonBinder.number(extension, "byteOffset", where), 0),
                JsonBinder.requiredNumber(extension, "byteLength", where),
                where);
        return format.decode(compressed, where);
    }

    private ByteBuffer slice(@Nullable Integer index, int offset, int length, String where) {
        Defect.element(gltf.getBuffers(), "buffers", index, where + ".buffer");
        ByteBuffer buffer = contents.get(index);
        if (buffer == null) {
            throw new Defect(where + " lies in buffers[" + index + "], which is missing or cut short");
        }
        if ((long) offset + length > buffer.limit()) {
            throw new Defect(where + " runs past the end of buffers[" + index + "]");
        }
        return buffer.slice(offset, length);
    }
}
