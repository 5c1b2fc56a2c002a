package dev.orrery.gltf;

import de.javagl.jgltf.impl.v2.GlTF;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Reads the default scene of a glTF 2.0 file, text or binary, whatever its name. That is the first scene if the file
 * names none. Buffers and images come only from the file itself, from data URIs and from relative paths.
 *
 * <p>Any thread may call it, a job on the background lane too: it touches no world of yours.
 */
public final class GltfReader {
    /** For a file, for each buffer, for all images together, and for all that meshopt decompresses. */
    static final int MAX_BYTES = 1 << 30;

    /** For the key times and key components of all channels. */
    static final int MAX_ANIMATION_NUMBERS = 1 << 26;

    /** For what meshes and skins store, and what is derived from that. */
    static final int MAX_MESH_NUMBERS = 1 << 28;

    /** For the instances of all nodes, each of which becomes an entity. */
    static final int MAX_INSTANCES = 1 << 22;

    private GltfReader() {}

    private interface Source {
        Container open() throws IOException;
    }

    /**
     * Reads a file, with the buffers and images that it refers to.
     *
     * @throws GltfException if the file or one of its buffers is unreadable, damaged, too large or not glTF 2.0, or if it
     *     requires an unknown extension
     */
    public static GltfModel read(Path file) {
        return read(() -> Container.read(file), file.toString(), new Uris(file));
    }

    /**
     * Reads a stream to its end, and leaves it open. Images in other files count as missing.
     *
     * @param name what errors call the stream
     * @throws GltfException as {@link #read(Path)} does, and if a buffer is in another file
     */
    public static GltfModel read(InputStream in, String name) {
        Objects.requireNonNull(in, () -> "The stream of " + name + " is null.");
        return read(() -> Container.read(in), name, new Uris(null));
    }

    private static GltfModel read(Source source, String name, Uris uris) {
        try {
            return assemble(source.open(), uris);
        } catch (Defect defect) {
            throw new GltfException(name, String.valueOf(defect.getMessage()), null);
        } catch (IOException failure) {
            throw new GltfException(name, Defect.reason(failure), failure);
        } catch (OutOfMemoryError full) {
            throw new GltfException(name, "the file does not fit in memory. Give Java a larger heap with -Xmx", full);
        }
    }

    private static GltfModel assemble(Container container, Uris uris) {
        Document document = JsonBinder.bind(container.json());
        GlTF gltf = document.gltf();
        SceneTree tree = new SceneTree(gltf);
        BufferStore buffers = new BufferStore(document, uris, container.binary());
        Budget budget = new Budget("the meshes and skins", MAX_MESH_NUMBERS, "numbers");
        AccessorReader accessors = new AccessorReader(gltf, buffers, budget);
        MaterialReader materials = new MaterialReader(document.json(), buffers, uris);
        MeshReader meshes = new MeshReader(gltf, accessors, new PrimitiveReader(accessors, materials, budget), budget);
        SkinReader skins = new SkinReader(gltf, tree, accessors, budget);
        MorphWeights weights = new MorphWeights();
        Prefab.Builder prefab = new Prefab.Builder(budget, weights);
        NodeReader nodes = new NodeReader(document, meshes, skins, new Instances(accessors), prefab);
        nodes.read(tree);
        return new GltfModel(
                prefab.build(new AnimationReader(gltf, tree, nodes, weights, buffers).read(), skins), skins.all());
    }
}
