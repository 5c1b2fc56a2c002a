package dev.orrery.examples.gltf;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;

/**
 * The translation, rotation and scale channels of an animation. A node is named by its position in
 * {@link GltfScene#nodes}. Immutable, so any number of threads may sample it at once.
 */
public final class GltfAnimation {
    private final int index;
    private final String name;
    private final float duration;
    private final List<GltfNode> nodes;
    private final int[] animatedNodes;
    private final Track[][] tracks;

    GltfAnimation(int index, String name, List<GltfNode> nodes, SortedMap<Integer, List<Track>> tracksByNode) {
        this.index = index;
        this.name = name;
        this.nodes = nodes;
        animatedNodes =
                tracksByNode.keySet().stream().mapToInt(Integer::intValue).toArray();
        tracks = tracksByNode.values().stream()
                .map(list -> list.toArray(Track[]::new))
                .toArray(Track[][]::new);
        duration = Arrays.stream(tracks).flatMap(Arrays::stream).map(Track::end).reduce(0f, Math::max);
    }

    /** Returns the index in the file's {@code animations} array. */
    public int index() {
        return index;
    }

    /** Returns the name as the file gives it, which may be any text, or an empty string. */
    public String name() {
        return name;
    }

    /** Returns the time of the last key that moves a node of the scene, in seconds. It may be zero. */
    public float duration() {
        return duration;
    }

    /** Returns the nodes that this animation moves, ascending, in a new array. */
    public int[] animatedNodes() {
        return animatedNodes.clone();
    }

    /**
     * Writes a node's whole local pose into {@code dest}, from {@code offset}, and allocates nothing. What is not
     * animated is at rest. Before its first key and after its last, a channel holds that key's value.
     */
    public void sample(int node, float seconds, float[] dest, int offset) {
        nodes.get(node).restPose(dest, offset);
        int found = Arrays.binarySearch(animatedNodes, node);
        if (found >= 0) {
            for (Track track : tracks[found]) {
                track.sample(seconds, dest, offset);
            }
        }
    }
}
