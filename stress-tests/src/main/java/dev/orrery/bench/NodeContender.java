package dev.orrery.bench;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** A contender that has an object for each node. */
abstract class NodeContender<N> implements Contender {
    /** The scene's nodes, and then the extra leaves. */
    final ArrayList<N> nodes = new ArrayList<>();

    private int sceneSize;

    abstract N create(@Nullable N parent);

    abstract void set(N node, Pose pose);

    abstract void move(N node, @Nullable N parent);

    abstract void destroyLeaf(N node);

    final void build(Scene scene) {
        sceneSize = scene.size();
        for (int parent : scene.parents) {
            nodes.add(create(parent < 0 ? null : nodes.get(parent)));
        }
    }

    /** For each subclass's own loops of writing: a shared loop would make every write a virtual call. */
    final int sceneSize() {
        return sceneSize;
    }

    @Override
    public final void reparent(int[] moved, int[] parents) {
        for (int i = 0; i < moved.length; i++) {
            move(nodes.get(moved[i]), parents[i] < 0 ? null : nodes.get(parents[i]));
        }
    }

    @Override
    public final void replaceExtras(int[] parents, Pose pose) {
        while (nodes.size() > sceneSize) {
            destroyLeaf(nodes.remove(nodes.size() - 1));
        }
        for (int parent : parents) {
            N node = create(nodes.get(parent));
            set(node, pose);
            nodes.add(node);
        }
    }
}
