package dev.orrery.ecs;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Says why a world cannot be saved, or a save cannot be loaded. Neither the world nor any file has changed. */
public final class SaveException extends IOException {
    private static final long serialVersionUID = 1;

    SaveException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Returns what a reader, a writer or a codec has thrown, as the end of a message. */
    static String reason(RuntimeException thrown) {
        return thrown instanceof IllegalArgumentException && thrown.getMessage() != null
                ? thrown.getMessage()
                : thrown.toString();
    }
}
