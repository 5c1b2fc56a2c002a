package dev.orrery.transform;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.ObjectColumn;
import dev.orrery.ecs.World;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The names of a world's entities, for finding the parts of a model. Names need not be unique, and copying an entity
 * copies its name.
 *
 * <p>A dead entity throws {@link IllegalArgumentException}. During a phase, the caller's system must declare {@link #TYPE}.
 */
public final class Names {
    /** The component. */
    public static final ComponentType<ObjectColumn<String>> TYPE = ComponentType.objects("Name");

    private final World world;
    private final Hierarchy hierarchy;

    private Names(World world) {
        this.world = world;
        hierarchy = Hierarchy.of(world);
    }

    /** Returns a world's names, the same object each time. Any thread may call it while structure holds still. */
    public static Names of(World world) {
        return world.service(Names.class, Names::new);
    }

    /** Names an entity. Its first name is a structural change. */
    public void set(long entity, String name) {
        Objects.requireNonNull(name, "name");
        if (!world.has(entity, TYPE)) {
            world.add(entity, TYPE);
        }
        world.setObject(entity, TYPE, name);
    }

    /** Returns an entity's name, or null. */
    public @Nullable String get(long entity) {
        return world.has(entity, TYPE) ? world.getObject(entity, TYPE) : null;
    }

    /**
     * Returns the descendant at a path such as {@code "Hand"} or {@code "LeftArm/Hand"}, or {@link Entity#NONE}. Each
     * name leads to the nearest descendant that has it, and among equally near ones to the first. So a path may leave out
     * the entities in between. This searches the subtree: keep the result.
     */
    public long find(long root, String path) {
        long found = root;
        for (int from = 0, to; from <= path.length() && (from == 0 || found != Entity.NONE); from = to + 1) {
            int slash = path.indexOf('/', from);
            to = slash < 0 ? path.length() : slash;
            found = nearest(found, path.substring(from, to));
        }
        return found;
    }

    private long nearest(long root, String name) {
        ArrayDeque<Long> parents = new ArrayDeque<>();
        parents.add(root);
        while (!parents.isEmpty()) {
            for (long e = hierarchy.firstChild(parents.remove()); e != Entity.NONE; e = hierarchy.nextSibling(e)) {
                if (name.equals(get(e))) {
                    return e;
                }
                parents.add(e);
            }
        }
        return Entity.NONE;
    }
}
