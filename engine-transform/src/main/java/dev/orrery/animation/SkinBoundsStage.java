package dev.orrery.animation;

import dev.orrery.ecs.Chunk;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.loop.Stage;
import dev.orrery.render.Renderable;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.internal.kernel.Raw;
import java.util.concurrent.atomic.AtomicInteger;

/** The stage of {@link SkinBoundsSystem}. */
final class SkinBoundsStage extends Stage {
    private static final JobOptions SKINS =
            JobOptions.named("skin bounds skins").withCategory(AnimationStage.CATEGORY);

    private final DrawnSkins skins;
    private final ScratchPool<JointHull> hulls = new ScratchPool<>(JointHull::new);
    private final AtomicInteger computed = new AtomicInteger();
    private final Slices job = new Slices(this::fit);

    private SkinBoundsStage(World world) {
        super(JobOptions.named("skin bounds").withCategory(AnimationStage.CATEGORY));
        skins = new DrawnSkins(world);
    }

    static SkinBoundsStage of(World world) {
        return world.service(SkinBoundsStage.class, SkinBoundsStage::new);
    }

    @Override
    protected boolean begin() {
        return !skins.isUnused() && skins.update();
    }

    @Override
    protected boolean step(int index) {
        computed.set(0);
        long joints = 0;
        for (int i = 0; i < skins.size(); i++) {
            joints += skins.state(i).joints.length;
        }
        share(SKINS, job.cut(skins.size(), joints), joints, job);
        return false;
    }

    private void fit(int from, int to) {
        JointHull hull = hulls.take();
        int count = 0;
        Chunk chunk = null;
        Renderable meshes = null;
        float[] matrices = null;
        for (int i = from; i < to; i++) {
            Skinned state = skins.state(i);
            if (skins.refresh(i) || state.boundsRevision != state.rows.revision) {
                if (meshes == null || matrices == null || chunk != skins.chunk(i)) {
                    chunk = skins.chunk(i);
                    meshes = chunk.write(Renderable.TYPE);
                    matrices = Raw.floats(chunk.read(RenderTransform.TYPE));
                }
                int row = skins.row(i);
                float[] box = hull.of(state, matrices, row * Raw.MATRIX);
                meshes.setBounds(row, box[0], box[1], box[2], box[3], box[4], box[5]);
                state.boundsRevision = state.rows.revision;
                count++;
            }
        }
        computed.addAndGet(count);
        hulls.giveBack(hull);
    }

    @Override
    protected int end() {
        return computed.get();
    }
}
