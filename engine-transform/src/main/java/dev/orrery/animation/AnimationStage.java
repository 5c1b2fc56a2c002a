package dev.orrery.animation;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.ChunkVisitor;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.Rows;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.transform.LocalTransform;
import java.util.ArrayList;

/** The stage of {@link AnimationSystem}: lists the animators that are due, poses them in parallel, and reports events. */
final class AnimationStage extends Stage {
    static final String CATEGORY = "animation";

    private static final JobOptions RIGS = JobOptions.named("animation rigs").withCategory(CATEGORY);

    /** The game time that the next run covers. */
    double seconds;

    final EventQueues queues = new EventQueues();
    final Query animators;

    private final World world;
    private final BoneOwners owners;
    private final ScratchPool<Poser> posers;
    private final ArrayList<Animator> due = new ArrayList<>();
    private final long[] mask = new long[Chunk.maxRows() / Long.SIZE];
    private final ChunkVisitor collector =
            (chunk, rows) -> chunk.write(AnimatorColumn.TYPE).collect(seconds > 0, due, mask);
    private final Slices uncontested = new Slices((from, to) -> pose(from, to, false));
    private final ChunkVisitor refresher = this::refresh;
    private boolean anyContested;
    /** The longest that {@link #due} has been, since it was last cut and since the last trim. */
    private int mostDue;

    private int recentDue;
    private long trimmedChunkVersion;

    private AnimationStage(World world) {
        super(JobOptions.named("animation").withCategory(CATEGORY));
        this.world = world;
        animators = world.query().all(AnimatorColumn.TYPE).build();
        owners = new BoneOwners(world);
        posers = new ScratchPool<>(() -> new Poser(world));
        world.onTrim(this::trim);
        world.addSnapshotPart(queues);
    }

    static AnimationStage of(World world) {
        return world.service(AnimationStage.class, AnimationStage::new);
    }

    @Override
    protected boolean begin() {
        world.checkWrite(LocalTransform.TYPE);
        due.clear();
        animators.forEach(collector);
        recentDue = Math.max(recentDue, due.size());
        return !due.isEmpty();
    }

    @Override
    protected boolean step(int index) {
        if (index == 0) {
            long joints = 0;
            anyContested = false;
            for (int i = 0; i < due.size(); i++) {
                Animator animator = due.get(i);
                owners.claim(animator);
                anyContested |= animator.contested;
                joints += 1 + animator.bones.length;
            }
            share(RIGS, uncontested.cut(due.size(), joints), 2 * joints, uncontested);
            return true;
        }
        if (anyContested) {
            pose(0, due.size(), true);
        }
        queues.addFrom(due);
        due.clear();
        return false;
    }

    private void pose(int from, int to, boolean contested) {
        Poser poser = posers.take();
        for (int i = from; i < to; i++) {
            if (due.get(i).contested == contested) {
                poser.pose(due.get(i), seconds);
            }
        }
        poser.writer.flush();
        posers.giveBack(poser);
    }

    private void trim() {
        owners.trim(animators.isEmpty());
        mostDue = Math.max(mostDue, recentDue);
        if (recentDue < mostDue / 4 || (mostDue > 0 && animators.isEmpty())) {
            mostDue = 0;
            due.clear();
            due.trimToSize();
            posers.clear();
        }
        recentDue = 0;
        if (trimmedChunkVersion != world.chunkVersion()) {
            trimmedChunkVersion = world.chunkVersion();
            animators.forEach(refresher);
        }
    }

    /** An animator at rest would otherwise keep the chunks that its bones have left. */
    private void refresh(Chunk chunk, Rows rows) {
        AnimatorColumn column = chunk.read(AnimatorColumn.TYPE);
        for (int row = 0; row < chunk.size(); row++) {
            column.get(row).rows.dropStale();
        }
    }

    private static final class Poser {
        final PoseWriter writer;
        final RootMotion rootMotion = new RootMotion();
        final Mixer mixer = new Mixer(rootMotion);

        Poser(World world) {
            writer = new PoseWriter(world);
        }

        void pose(Animator animator, double seconds) {
            Rig rig = animator.rig;
            for (LayerState layer : animator.layers) {
                layer.advance(rig.clips, animator.paused ? 0 : seconds);
            }
            if (rig.ground != null) {
                writer.move(animator, rootMotion.strideOf(rig.ground, rig.clips, animator.layers[0]));
            }
            for (LayerState layer : animator.layers) {
                layer.prune();
            }
            float[] pose = mixer.mix(animator);
            writer.write(animator, pose, mixer.driven);
            animator.edited = false;
        }
    }
}
