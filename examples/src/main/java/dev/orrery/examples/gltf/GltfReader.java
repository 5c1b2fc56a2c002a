package dev.orrery.examples.gltf;

import de.javagl.jgltf.impl.v2.GlTF;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads a glTF 2.0 file, text or binary, whatever its name. Images and vertices are never read. Buffers come only from
 * the file itself, from data URIs and from relative paths. Any thread may call it.
 */
public final class GltfReader {
    /** The largest file or buffer that is accepted: 1 GiB. */
    public static final int MAX_BYTES = 1 << 30;

    /** The most key times and key components that a file's animations may hold together. */
    public static final int MAX_ANIMATION_NUMBERS = 1 << 26;

    private GltfReader() {}

    /**
     * Returns the file's default scene, which is the first if the file names none.
     *
     * @throws GltfException if the file or one of its buffers is unreadable, damaged, too large or not glTF 2.0
     */
    public static GltfScene read(Path file) throws GltfException {
        try {
            Container container = Container.read(file);
            GlTF gltf = JsonBinder.bind(container.json());
            List<GltfNode> nodes = NodeReader.read(gltf);
            AccessorReader accessors = new AccessorReader(gltf, new BufferStore(gltf, file, container.binary()));
            return new GltfScene(
                    file,
                    nodes,
                    new AnimationReader(gltf, nodes, accessors).read(),
                    Defect.orEmpty(gltf.getAnimations()).size());
        } catch (Defect defect) {
            throw new GltfException(file, String.valueOf(defect.getMessage()));
        } catch (OutOfMemoryError full) {
            throw new GltfException(file, "the file does not fit in memory. Give Java a larger heap with -Xmx");
        }
    }
}
