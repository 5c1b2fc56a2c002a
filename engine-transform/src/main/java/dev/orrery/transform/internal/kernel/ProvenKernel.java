package dev.orrery.transform.internal.kernel;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * The scalar kernel, until a vector kernel has been seen to be faster in this JVM. Before the JIT has compiled one, and for
 * good where it cannot, its vectors are objects and it is dozens of times slower.
 */
public final class ProvenKernel implements Kernel {
    /*
     * The trial runs on a thread of its own, on data of its own, so no tick waits for it or makes garbage. All kernels give
     * the same bits, so the moment of the switch cannot show. `chosen` is plain: a kernel has no state, and a thread that
     * sees the old value a while longer loses only speed.
     */

    /** What the JIT has compiled is the same for all worlds. */
    public static final ProvenKernel INSTANCE = new ProvenKernel(KernelTrial::start);

    /** About a twentieth of a second of scalar work. A program that does less would never win back the trial's cost. */
    private static final int ROWS_BEFORE_TRIAL = 1 << 23;

    private final Consumer<Consumer<Kernel>> trial;
    private final AtomicInteger rowsLeft = new AtomicInteger(ROWS_BEFORE_TRIAL);

    Kernel chosen = ScalarKernel.INSTANCE;

    /** The trial is started once, and hands over a kernel if that wins. */
    ProvenKernel(Consumer<Consumer<Kernel>> trial) {
        this.trial = trial;
    }

    @Override
    public void roots(float[] poses, float[] out, int from, int to) {
        choose(to - from).roots(poses, out, from, to);
    }

    @Override
    public void children(float[] poses, ParentColumn parents, MatrixRows[] matrices, float[] out, int from, int to) {
        choose(to - from).children(poses, parents, matrices, out, from, to);
    }

    private Kernel choose(int rows) {
        if (rowsLeft.get() > 0) {
            int before = rowsLeft.getAndAdd(-rows);
            if (before > 0 && before <= rows) {
                trial.accept(winner -> chosen = winner);
            }
        }
        return chosen;
    }
}
