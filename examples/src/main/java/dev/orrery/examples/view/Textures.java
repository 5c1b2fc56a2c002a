package dev.orrery.examples.view;

import dev.orrery.gltf.GltfTexture;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL33C;

/** Uploads base colour textures. One that is missing, damaged or in a format that Java does not know is white. */
final class Textures {
    private final int longestSide = Math.min(4096, GL33C.glGetInteger(GL33C.GL_MAX_TEXTURE_SIZE));
    private final int white = upload(1, 1, new int[] {-1});
    private final Map<GltfTexture, Integer> names = new HashMap<>();

    int nameOf(@Nullable GltfTexture texture) {
        return texture == null ? white : names.computeIfAbsent(texture, this::load);
    }

    private int load(GltfTexture texture) {
        byte[] bytes = new byte[texture.image().remaining()];
        texture.image().get(bytes);
        BufferedImage image = decode(bytes);
        if (image == null) {
            return white;
        }
        int width = image.getWidth();
        int name = upload(width, image.getHeight(), image.getRGB(0, 0, width, image.getHeight(), null, 0, width));
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_WRAP_S, texture.wrapS());
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_WRAP_T, texture.wrapT());
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_MAG_FILTER, texture.magFilter());
        GL33C.glTexParameteri(GL33C.GL_TEXTURE_2D, GL33C.GL_TEXTURE_MIN_FILTER, texture.minFilter());
        return name;
    }

    /** A large image is thinned out as it is read. */
    private @Nullable BufferedImage decode(byte[] bytes) {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                return null;
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in);
                int step = (Math.max(reader.getWidth(0), reader.getHeight(0)) - 1) / longestSide + 1;
                var parameters = reader.getDefaultReadParam();
                parameters.setSourceSubsampling(step, step, 0, 0);
                return reader.read(0, parameters);
            } finally {
                reader.dispose();
            }
        } catch (IOException | RuntimeException damaged) {
            return null;
        }
    }

    private static int upload(int width, int height, int[] argb) {
        int name = GL33C.glGenTextures();
        GL33C.glBindTexture(GL33C.GL_TEXTURE_2D, name);
        GL33C.glTexImage2D(
                GL33C.GL_TEXTURE_2D,
                0,
                GL33C.GL_SRGB8_ALPHA8,
                width,
                height,
                0,
                GL33C.GL_BGRA,
                GL33C.GL_UNSIGNED_INT_8_8_8_8_REV,
                argb);
        GL33C.glGenerateMipmap(GL33C.GL_TEXTURE_2D);
        return name;
    }
}
