package dev.orrery.gltf;

import org.jspecify.annotations.Nullable;

/** A file that cannot be used. The message is one line, which names the file and the cause. */
public final class GltfException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GltfException(String file, String reason, @Nullable Throwable cause) {
        super((file + ": " + reason).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "), cause);
    }
}
