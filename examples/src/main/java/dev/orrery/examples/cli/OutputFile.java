package dev.orrery.examples.cli;

import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** A file that a flag names, checked before the run and written after it. */
final class OutputFile {
    private final String flag;
    private final Path path;

    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile(String flag, Path path) {
        this.flag = flag;
        this.path = path;
    }

    /** Refuses a path that cannot be written or is one of the others, and changes no file. Null gives null. */
    static @Nullable OutputFile check(String flag, @Nullable Path path, @Nullable Path... others) {
        if (path == null) {
            return null;
        }
        OutputFile file = new OutputFile(flag, path);
        try {
            file.probe(others);
        } catch (IOException failure) {
            throw file.refusal(failure);
        }
        return file;
    }

    void write(Content content) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path))) {
            content.writeTo(out);
        } catch (IOException failure) {
            throw refusal(failure);
        }
    }

    void writePng(BufferedImage image) {
        write(out -> {
            try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
                ImageIO.write(image, "png", stream);
            }
        });
    }

    private void probe(@Nullable Path[] others) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException("it is a directory");
        }
        boolean existed = Files.exists(path);
        if (!existed) {
            Files.newOutputStream(path).close();
        }
        try {
            if (!Files.isWritable(path)) {
                throw new AccessDeniedException(path.toString());
            }
            for (Path other : others) {
                if (other != null && Files.exists(other) && Files.isSameFile(path, other)) {
                    throw new IOException("another argument names the same file");
                }
            }
        } finally {
            if (!existed) {
                Files.delete(path.toRealPath());
            }
        }
    }

    private Refusal refusal(IOException failure) {
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            reason = "no such directory";
        } else if (failure instanceof AccessDeniedException) {
            reason = "permission denied";
        }
        return new Refusal(
                "%s %s cannot be written: %s.",
                flag, path, reason == null ? "output error" : reason.toLowerCase(Locale.ROOT));
    }
}
