package dev.orrery.ecs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The header and the checksum around a save's body, and its way to and from the disk. docs/saves.md has the format. */
final class SaveFile {
    static final int MOST_BYTES = 2_000_000_000;
    static final int HEADER = 20;
    static final int CHECKSUM = 4;

    private static final int VERSION = 1;
    /** The first byte and the line ends show a transfer that has treated the file as text. */
    private static final byte[] SIGNATURE = {(byte) 0x89, 'O', 'R', 'R', '\r', '\n', 0x1A, '\n'};

    /** The JDK copies all that one call transfers through native memory, and keeps that. */
    private static final int MOST_AT_ONCE = 1 << 18;

    private static final int LONGEST_QUOTE = 100;

    private SaveFile() {}

    static byte[] seal(ByteBuffer body) {
        long length = (long) HEADER + body.remaining() + CHECKSUM;
        checkLength(length);
        ByteBuffer file = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
        file.put(SIGNATURE).putInt(VERSION).putLong(length).put(body);
        return file.putInt(checksum(file.array())).array();
    }

    static void checkLength(long length) {
        if (length > MOST_BYTES) {
            throw new IllegalArgumentException("A save holds at most " + MOST_BYTES + " bytes. Save it in parts.");
        }
    }

    static void check(String source, byte[] file) throws SaveException {
        checkHeader(source, file, file.length);
        if (ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - CHECKSUM) != checksum(file)) {
            throw refusal(source, "It is damaged: its checksum is wrong.", null);
        }
    }

    private static void checkHeader(String source, byte[] start, long length) throws SaveException {
        String fault = headerFault(start, length);
        if (fault != null) {
            throw refusal(source, fault, null);
        }
    }

    private static @Nullable String headerFault(byte[] start, long length) {
        int signed = Math.min(start.length, SIGNATURE.length);
        if (signed == 0) {
            return "It is empty.";
        }
        if (!Arrays.equals(start, 0, signed, SIGNATURE, 0, signed)) {
            return "It is not an Orrery save, or has been altered as if it were text.";
        }
        if (start.length < HEADER || length < HEADER + CHECKSUM) {
            return "It is cut short, after " + length + " bytes.";
        }
        ByteBuffer header =
                ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN).position(SIGNATURE.length);
        int version = header.getInt();
        long declared = header.getLong();
        if (version != VERSION) {
            return "It is in version " + version + " of the format, and this release reads version " + VERSION
                    + (version > VERSION ? ". Use a newer release." : ". It is damaged.");
        }
        if (declared != length) {
            return (declared > length ? "It is cut short" : "It is damaged") + ": it has " + length
                    + " bytes, and should have " + declared + ".";
        }
        return length > MOST_BYTES ? "It has " + length + " bytes, and the limit is " + MOST_BYTES + "." : null;
    }

    private static int checksum(byte[] file) {
        CRC32 sum = new CRC32();
        sum.update(file, 0, file.length - CHECKSUM);
        return (int) sum.getValue();
    }

    static SaveException refusal(String source, String reason, @Nullable Throwable cause) {
        return new SaveException("Cannot load " + source + ". " + reason, cause);
    }

    /** Returns a text from a file as a message may show it. */
    static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }

    /** Looks at the header first, so that a large file of another kind is refused unread. */
    static byte[] read(Path file) throws IOException {
        checkRegular(file);
        try (var channel = Files.newByteChannel(file);
                InputStream in = Channels.newInputStream(channel)) {
            long length = channel.size();
            byte[] header = in.readNBytes(HEADER);
            checkHeader(file.toString(), header, length);
            byte[] bytes = Arrays.copyOf(header, (int) length);
            // If the file shrinks meanwhile, the checksum finds that.
            for (int at = HEADER; at < bytes.length; at += MOST_AT_ONCE) {
                if (in.readNBytes(bytes, at, Math.min(MOST_AT_ONCE, bytes.length - at)) == 0) {
                    break;
                }
            }
            return bytes;
        }
    }

    /** Keeps a link to the file a link, and the file's permissions. */
    static void replace(Path file, byte[] bytes) throws IOException {
        checkRegular(file);
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString(), null, "The file is read-only.");
        }
        Path draft = target.resolveSibling(".orrery-" + UUID.randomUUID() + ".tmp");
        if (!Files.isDirectory(target.resolveSibling(""))) {
            throw new NoSuchFileException(file.toString(), null, "Its folder does not exist.");
        }
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                for (int at = 0; at < bytes.length; ) {
                    at += out.write(ByteBuffer.wrap(bytes, at, Math.min(MOST_AT_ONCE, bytes.length - at)));
                }
                out.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException | RuntimeException failure) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
    }

    private static void checkRegular(Path file) throws FileSystemException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "A save must be a plain file.");
        }
    }
}
