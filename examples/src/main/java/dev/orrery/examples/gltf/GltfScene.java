package dev.orrery.examples.gltf;

import java.nio.file.Path;
import java.util.List;

/** The default scene of a glTF file, and the file's animations as they apply to it. Immutable. */
public final class GltfScene {
    private final Path file;
    private final List<GltfNode> nodes;
    private final List<GltfAnimation> animations;
    private final int declaredAnimations;

    GltfScene(Path file, List<GltfNode> nodes, List<GltfAnimation> animations, int declaredAnimations) {
        this.file = file;
        this.nodes = List.copyOf(nodes);
        this.animations = List.copyOf(animations);
        this.declaredAnimations = declaredAnimations;
    }

    /** Returns the nodes depth first: parents before children, and siblings in the file's order. */
    public List<GltfNode> nodes() {
        return nodes;
    }

    /** Returns the animations in the file's order, less any whose keys are compressed with meshopt. */
    public List<GltfAnimation> animations() {
        return animations;
    }

    /**
     * Returns the animation that has this index in the file.
     *
     * @throws GltfException if there is none, or its keys are compressed with meshopt
     */
    public GltfAnimation animation(int index) throws GltfException {
        for (GltfAnimation animation : animations) {
            if (animation.index() == index) {
                return animation;
            }
        }
        if (index >= 0 && index < declaredAnimations) {
            throw new GltfException(
                    file, "animation " + index + " is compressed with meshopt. Export the file without compression");
        }
        throw new GltfException(
                file,
                "there is no animation " + index + ": "
                        + (declaredAnimations == 0 ? "the file has none" : "choose 0 to " + (declaredAnimations - 1)));
    }
}
