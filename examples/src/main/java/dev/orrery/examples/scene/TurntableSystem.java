package dev.orrery.examples.scene;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.transform.LocalTransform;

/** Turns entities about their Y axes in the fixed step. */
final class TurntableSystem implements EngineSystem, ChunkVisitor {
    static final ComponentType<Column> TURNING = ComponentType.tag("Turning");

    /** In radians a second: a whole turn in eight seconds. */
    static final double SPEED = Math.PI / 4;

    private static final JobOptions OPTIONS = JobOptions.named("turntables").withCategory("scene");

    private final SceneClock clock;
    private float sine;
    private float cosine;

    @SuppressWarnings("NullAway.Init") // Set by attach.
    private Query turning;

    TurntableSystem(SceneClock clock) {
        this.clock = clock;
    }

    @Override
    public String name() {
        return OPTIONS.toString();
    }

    @Override
    public Phase phase() {
        return Phase.FIXED_UPDATE;
    }

    @Override
    public SystemAccess access() {
        return SystemAccess.builder().write(LocalTransform.TYPE).build();
    }

    @Override
    public void attach(World world) {
        turning = world.query().all(TURNING, LocalTransform.TYPE).build();
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        double half = SPEED * clock.seconds(context.time()) / 2;
        sine = (float) Math.sin(half);
        cosine = (float) Math.cos(half);
        return turning.schedule(context.jobs(), OPTIONS, this, dependency);
    }

    @Override
    public void visit(Chunk chunk, Rows rows) {
        LocalTransform poses = chunk.write(LocalTransform.TYPE);
        for (int row = 0; row < chunk.size(); row++) {
            poses.setRotation(row, 0, sine, 0, cosine);
        }
    }
}
