package dev.orrery.gltf;

import java.nio.ByteBuffer;

/** An image, still encoded, and how to sample it. Materials that share both share this object. Immutable. */
public final class GltfTexture {
    private final ByteBuffer image;
    private final int wrapS;
    private final int wrapT;
    private final int magFilter;
    private final int minFilter;

    GltfTexture(ByteBuffer image, int wrapS, int wrapT, int magFilter, int minFilter) {
        this.image = image;
        this.wrapS = wrapS;
        this.wrapT = wrapT;
        this.magFilter = magFilter;
        this.minFilter = minFilter;
    }

    /** Returns the bytes of the image's file, direct and read-only: PNG or JPEG, or by extension WebP, KTX2 and others. */
    public ByteBuffer image() {
        return image.duplicate();
    }

    /** Returns OpenGL's constant for {@code GL_TEXTURE_WRAP_S}. */
    public int wrapS() {
        return wrapS;
    }

    /** Returns OpenGL's constant for {@code GL_TEXTURE_WRAP_T}. */
    public int wrapT() {
        return wrapT;
    }

    /** Returns OpenGL's constant for {@code GL_TEXTURE_MAG_FILTER}. */
    public int magFilter() {
        return magFilter;
    }

    /** Returns OpenGL's constant for {@code GL_TEXTURE_MIN_FILTER}. */
    public int minFilter() {
        return minFilter;
    }
}
