package dev.orrery.gltf;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file's JSON and, for a GLB, its binary chunk. JglTF's own splitter is not used: it logs, refuses the unknown chunks
 * that readers must skip, and does not check a chunk's length for a negative number.
 */
record Container(ByteBuffer json, @Nullable ByteBuffer binary) {
    private static final int MAGIC = 0x46546C67;
    private static final int JSON_CHUNK = 0x4E4F534A;
    private static final int BINARY_CHUNK = 0x004E4942;
    private static final int HEADER_BYTES = 12;
    private static final int CHUNK_HEADER_BYTES = 8;

    static Container read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new Defect("this is a directory. Name a .gltf or .glb file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            checkSize(Files.size(file), "the file");
            return read(in);
        }
    }

    static Container read(InputStream in) throws IOException {
        // A stream or a pipe has no size until it is read.
        ByteBuffer bytes =
                ByteBuffer.wrap(in.readNBytes(GltfReader.MAX_BYTES + 1)).order(ByteOrder.LITTLE_ENDIAN);
        checkSize(bytes.limit(), "the file");
        boolean glb = bytes.limit() >= Integer.BYTES && bytes.getInt(0) == MAGIC;
        return glb ? split(bytes) : new Container(bytes, null);
    }

    private static void checkSize(long bytes, String what) {
        if (bytes > GltfReader.MAX_BYTES) {
            throw new Defect(what + " is " + bytes + " bytes, past the limit of " + GltfReader.MAX_BYTES);
        }
    }

    private static Container split(ByteBuffer glb) {
        need(HEADER_BYTES, glb.limit(), "its header");
        int version = glb.getInt(4);
        if (version != 2) {
            throw JsonBinder.unsupportedVersion(Integer.toUnsignedString(version) + ".0");
        }
        long length = Integer.toUnsignedLong(glb.getInt(8));
        checkSize(length, "the declared length");
        need(length, glb.limit(), "its declared length");

        ByteBuffer json = null;
        ByteBuffer binary = null;
        for (int at = HEADER_BYTES, chunk = 0; at < length; chunk++) {
            int start = at + CHUNK_HEADER_BYTES;
            need(start, length, "chunk " + chunk);
            need(start + Integer.toUnsignedLong(glb.getInt(at)), length, "chunk " + chunk);
            ByteBuffer data = glb.slice(start, glb.getInt(at));
            int type = glb.getInt(at + Integer.BYTES);
            if (chunk == 0 && type == JSON_CHUNK) {
                json = data;
            } else if (chunk == 1 && type == BINARY_CHUNK) {
                binary = data;
            }
            at = start + data.limit();
        }
        if (json == null) {
            throw new Defect("the GLB does not begin with a JSON chunk");
        }
        // Some exporters pad with zeros where the specification asks for spaces.
        while (json.limit() > 0 && json.get(json.limit() - 1) == 0) {
            json.limit(json.limit() - 1);
        }
        return new Container(json, binary);
    }

    private static void need(long needed, long present, String what) {
        if (needed > present) {
            throw new Defect("the GLB is cut short: " + what + " needs " + needed + " bytes, and it has " + present);
        }
    }
}
