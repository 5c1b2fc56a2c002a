package dev.orrery.examples.scene;

import dev.orrery.animation.Animators;
import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import java.util.List;

/** Cross-fades each copy of a model to its next clip every few seconds, out of step with the others. */
@SuppressWarnings("NullAway.Init") // Set by attach.
final class ClipChanges implements EngineSystem, ChunkVisitor {
    private static final ComponentType<IntColumn> COPY = ComponentType.ints("Copy", 1);
    private static final double CLIP_SECONDS = 4;
    private static final double FADE_SECONDS = 0.4;

    private final SceneClock clock;
    private final List<String> clips;
    private Animators animators;
    private Query copies;
    private double before;
    private double now;

    ClipChanges(SceneClock clock, List<String> clips) {
        this.clock = clock;
        this.clips = clips;
    }

    static void enrol(World world, long root, int copy) {
        world.add(root, COPY);
        world.setInt(root, COPY, 0, copy);
    }

    @Override
    public Phase phase() {
        return Phase.UPDATE;
    }

    @Override
    public SystemAccess access() {
        return SystemAccess.builder().read(COPY).write(Animators.TYPE).build();
    }

    @Override
    public void attach(SystemContext context) {
        animators = Animators.of(context.world());
        copies = context.world().query().all(COPY).build();
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        before = now;
        now = clock.seconds(context.time());
        copies.forEach(this);
        return dependency;
    }

    @Override
    public void visit(Chunk chunk, Rows rows) {
        IntColumn numbers = chunk.read(COPY);
        for (int row = 0; row < chunk.size(); row++) {
            int copy = numbers.get(row, 0);
            int changes = changesBy(now, copy);
            if (changes > changesBy(before, copy)) {
                animators.crossFade(chunk.entity(row), clips.get((copy + changes) % clips.size()), FADE_SECONDS);
            }
        }
    }

    private static int changesBy(double seconds, int copy) {
        return (int) (seconds / CLIP_SECONDS + ModelCopies.spread(copy));
    }
}
