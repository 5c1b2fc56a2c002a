package dev.orrery.examples.gltf;

import java.nio.file.Path;

/** A file that cannot be used. The message is one line, which names the file and the cause. */
public final class GltfException extends Exception {
    private static final long serialVersionUID = 1L;

    GltfException(Path file, String cause) {
        super((file + ": " + cause).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "));
    }
}
