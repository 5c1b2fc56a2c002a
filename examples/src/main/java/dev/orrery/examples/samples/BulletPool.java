package dev.orrery.examples.samples;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.CommandBuffer;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.transform.Disabling;
import java.util.Arrays;

/** The spent bullets of {@link GameLoopSample}. Disabling a bullet puts it here, since the pool is just a query. */
final class BulletPool {
    private final Query spent;
    private final ChunkVisitor lister = this::list;
    private long[] bullets = new long[0];
    private int count;

    BulletPool(World world) {
        spent = world.query().all(GameLoopSample.BULLET, Disabled.TYPE).build();
    }

    /** Numbers the spent bullets, so that the jobs of a volley can take them with no lock. */
    void list() {
        count = 0;
        spent.forEach(lister);
    }

    private void list(Chunk chunk, Rows rows) {
        if (count + chunk.size() > bullets.length) {
            bullets = Arrays.copyOf(bullets, 2 * (count + chunk.size()));
        }
        for (int row = 0; row < chunk.size(); row++) {
            bullets[count++] = chunk.entity(row);
        }
    }

    /** Returns the bullet for one shot of a volley: a spent one while they last, and then a new one. */
    long take(int shot, CommandBuffer commands) {
        if (shot >= count) {
            return commands.create(GameLoopSample.BULLET);
        }
        Disabling.setEnabled(commands, bullets[shot], true);
        return bullets[shot];
    }
}
