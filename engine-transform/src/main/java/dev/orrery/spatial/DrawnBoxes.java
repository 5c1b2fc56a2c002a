package dev.orrery.spatial;

import dev.orrery.ecs.World;
import dev.orrery.render.Renderables;
import dev.orrery.render.internal.index.OwnBox;
import dev.orrery.render.internal.index.Search;
import dev.orrery.render.internal.index.Searchable;
import dev.orrery.render.internal.index.SpatialIndex;
import org.joml.Vector3d;

/** The boxes that culling keeps for one world. Picking adds nothing to them. */
final class DrawnBoxes implements Searchable {
    final SpatialQueries queries = new SpatialQueries(this);

    private final World world;
    private final Renderables renderables;
    private final SpatialIndex index;

    private DrawnBoxes(World world) {
        this.world = world;
        renderables = Renderables.of(world);
        index = world.service(SpatialIndex.class, unused -> {
            throw new AssertionError("A world with renderables has an index.");
        });
    }

    static DrawnBoxes of(World world) {
        return world.service(DrawnBoxes.class, DrawnBoxes::new);
    }

    @Override
    public void begin(Vector3d shift) {
        try {
            world.checkRead(DrawnIndexSystem.RESOURCE);
        } catch (IllegalStateException refused) {
            throw new IllegalStateException(
                    "The caller may not ask what is drawn. During a phase, pass SpatialQueries.PICKING to include() in"
                            + " the SystemAccess of the system that it works for.",
                    refused);
        }
        shift.set(0);
    }

    @Override
    public void accept(Search search) {
        search.visit(index);
    }

    @Override
    public void ownBox(long entity, OwnBox dest) {
        renderables.boundsMin(entity, dest.min);
        renderables.boundsMax(entity, dest.max);
    }
}
