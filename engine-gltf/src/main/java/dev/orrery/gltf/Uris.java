package dev.orrery.gltf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens data URIs, and paths relative to a model's file. A model from a stream has no file. */
record Uris(@Nullable Path file) {
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:");

    /** Returns the first {@code length} bytes, or all if there are fewer. A file is mapped where it can be. */
    ByteBuffer open(String text, int length, String where) {
        String uri = text.trim();
        if (uri.regionMatches(true, 0, "data:", 0, "data:".length())) {
            return ByteBuffer.wrap(decodeData(uri, where));
        }
        String named = where + " " + Defect.quote(uri);
        if (file == null) {
            throw new Defect(
                    named + " is another file, which a stream cannot reach. Read from a path, or export as GLB");
        }
        try {
            Path path = locate(file, uri.replace('\\', '/'), named);
            if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()) {
                throw new Defect(named + " is not a regular file");
            }
            if (!path.getFileSystem().equals(FileSystems.getDefault())) {
                try (InputStream in = Files.newInputStream(path)) {
                    return ByteBuffer.wrap(in.readNBytes(length));
                }
            }
            try (FileChannel channel = FileChannel.open(path)) {
                return channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(length, channel.size()));
            }
        } catch (IOException failure) {
            throw new Defect(named + " cannot be read: " + Defect.reason(failure));
        } catch (InvalidPathException failure) {
            throw new Defect(named + " is not a file name that this system and locale allow");
        }
    }

    private static Path locate(Path file, String uri, String named) {
        Path decoded = file.getFileSystem().getPath(SCHEME.matcher(uri).lookingAt() ? "/" : percentDecode(uri, UTF_8));
        if (decoded.getRoot() != null) {
            throw new Defect(named + " is refused: buffers are read only from data URIs and relative paths");
        }
        Path path = file.resolveSibling(decoded.normalize());
        // Some exporters write a name that has a percent sign without encoding it.
        Path literal = file.resolveSibling(uri);
        return !Files.exists(path) && Files.exists(literal) ? literal : path;
    }

    private static byte[] decodeData(String uri, String where) {
        int comma = uri.indexOf(',');
        if (comma < 0) {
            throw new Defect(where + " has a data URI without a comma");
        }
        String payload = percentDecode(uri.substring(comma + 1), ISO_8859_1);
        if (!uri.regionMatches(true, comma - ";base64".length(), ";base64", 0, ";base64".length())) {
            return payload.getBytes(ISO_8859_1);
        }
        try {
            return Base64.getDecoder().decode(payload.replaceAll("\\s", ""));
        } catch (IllegalArgumentException failure) {
            throw new Defect(where + " has a data URI that is not valid base64");
        }
    }

    /** Unlike in a form, a plus sign stands for itself, and so does a percent sign that begins no escape. */
    private static String percentDecode(String text, Charset charset) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), charset);
    }
}
