package dev.orrery.animation;

import dev.orrery.ecs.Column;
import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Digest;
import dev.orrery.transform.LocalTransform;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The animators of a chunk. It knows which of them may have something to do, so that the others cost nothing. */
final class AnimatorColumn extends Column {
    static final ComponentType<AnimatorColumn> TYPE =
            ComponentType.of("Animator", AnimatorColumn::new).requiring(LocalTransform.TYPE);

    /** Null beyond the rows that have ever been used. */
    private Animator[] animators = {};
    /** A byte for each row, since threads may edit different rows at once. */
    private boolean[] awake = {};

    private boolean anyAwake;

    Animator get(int row) {
        return animators[checkRow(row)];
    }

    Animator edit(int row) {
        markChanged(row);
        wake(row);
        animators[row].edited = true;
        return animators[row];
    }

    private void wake(int row) {
        awake[row] = true;
        anyAwake = true;
    }

    /** Lists the animators that a run must pose, and marks them as changed. The mask is scratch space. */
    void collect(boolean timePasses, List<Animator> due, long[] mask) {
        if (!anyAwake) {
            return;
        }
        anyAwake = false;
        Arrays.fill(mask, 0);
        for (int row = 0, size = size(); row < size; row++) {
            if (awake[row]) {
                Animator animator = animators[row];
                awake[row] = animator.edited || animator.isMoving();
                anyAwake |= awake[row];
                if (animator.edited || (awake[row] && timePasses)) {
                    animator.entity = entity(row);
                    mask[row >> 6] |= 1L << row;
                    due.add(animator);
                }
            }
        }
        markChanged(mask);
    }

    @Override
    protected boolean canShrink() {
        return true;
    }

    @Override
    protected void resize(int capacity) {
        animators = Arrays.copyOf(animators, capacity);
        awake = Arrays.copyOf(awake, capacity);
    }

    @Override
    protected void copyRow(int row, Column source, int sourceRow) {
        own(row).copyFrom(((AnimatorColumn) source).animators[sourceRow]);
        wake(row);
    }

    @Override
    protected void clearRow(int row) {
        own(row).clear();
    }

    private Animator own(int row) {
        if (animators[row] == null) {
            animators[row] = new Animator();
        }
        return animators[row];
    }

    @Override
    protected void afterDuplicate(int row, LongUnaryOperator remap) {
        animators[row].setBones(Arrays.stream(animators[row].bones).map(remap).toArray());
    }

    /** Rows share only what nothing writes to. */
    @Override
    protected void copyState(Column source, int from, int to) {
        super.copyState(source, from, to);
    }

    @Override
    protected void digest(int row, Digest digest) {
        Animator animator = animators[row];
        digest.add(animator.paused);
        for (long bone : animator.bones) {
            digest.add(bone);
        }
        if (animator.rig == Rig.EMPTY) {
            // Its arrays are those of the row's last animator.
            return;
        }
        for (LayerState layer : animator.layers) {
            digest.add(layer.count).add(layer.speed).add(layer.weight).add(layer.parameter);
            for (int i = 0; i < layer.count; i++) {
                Playing clip = layer.stack[i];
                digest.add(clip.playable).add(clip.loops).add(clip.position).add(clip.speed);
                digest.add(clip.fadeSeconds).add(clip.fadedSeconds);
            }
        }
    }
}
