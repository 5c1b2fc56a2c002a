package dev.orrery.transform.internal.kernel;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Runs the vector kernel on made-up rows until the JIT has made it faster than the scalar one, or will not. */
final class KernelTrial {
    private static final int ROWS = 256;
    /** The compiler wants some thousands of rounds, which mostly fit in this time. */
    private static final long EAGER_NANOS = 2_500_000_000L;
    /** After that, a lost round is followed by a pause this many times as long. */
    private static final int PAUSE = 15;
    /** For a compiler that is busy with the rest of the program. */
    private static final long MOST_NANOS = 20_000_000_000L;
    /** One win could be a scalar round that lost its core. */
    private static final int WINS_IN_A_ROW = 20;

    private final float[] poses = new float[ROWS * Raw.POSE + Kernel.WIDEST];
    /** The last is the one that is written. */
    private final MatrixRows[] matrices = {new MatrixRows(), new MatrixRows(), new MatrixRows()};

    private final ParentColumn parents = new ParentColumn();

    KernelTrial() {
        Arrays.fill(poses, 0.5f);
        parents.resize(ROWS);
        for (MatrixRows column : matrices) {
            column.resize(ROWS);
            Arrays.fill(column.values, 0.5f);
        }
        for (int row = 0; row < ROWS; row++) {
            // As in a tail, some parents lie in the same chunk, just before their children or farther back.
            int back = row % 8 == 3 ? 1 : row % 8 == 6 ? 2 : 0;
            parents.locate(row, back > 0 ? 2 : row / 50 % 2, row - back);
        }
    }

    static void start(Consumer<Kernel> onWin) {
        Runnable trial = () -> {
            Kernel vector = loadVectorKernel();
            if (!(vector instanceof ScalarKernel)
                    && new KernelTrial().isWonBy(vector, System::nanoTime, LockSupport::parkNanos)) {
                onWin.accept(vector);
            }
        };
        Thread thread = new Thread(null, trial, "orrery-kernel-trial", 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    /** By name, so that nothing links to the class where its module is absent. */
    private static Kernel loadVectorKernel() {
        try {
            return (Kernel) Class.forName(KernelTrial.class.getPackageName() + ".VectorKernel")
                    .getDeclaredMethod("fastest")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The vector kernel is missing from the jar.", e);
        }
    }

    boolean isWonBy(Kernel vector, LongSupplier clock, LongConsumer pause) {
        long start = clock.getAsLong();
        for (int round = 0, wins = 0; clock.getAsLong() - start < MOST_NANOS; round++) {
            // Ranges of every length, so that the compiled code has no path that it has not seen.
            int from = round % (ROWS / 2);
            long vectorNanos = time(vector, from, clock);
            long scalarNanos = time(ScalarKernel.INSTANCE, from, clock);
            if (vectorNanos >= scalarNanos) {
                wins = 0;
                pause.accept(clock.getAsLong() - start < EAGER_NANOS ? 0 : PAUSE * (vectorNanos + scalarNanos));
            } else if (++wins == WINS_IN_A_ROW) {
                return true;
            }
        }
        return false;
    }

    private long time(Kernel kernel, int from, LongSupplier clock) {
        float[] out = matrices[2].values;
        // Runs are as short as two rows, which is too short to time.
        kernel.children(poses, parents, matrices, out, from, from + 2 + from % 16);
        long start = clock.getAsLong();
        kernel.roots(poses, out, from, ROWS);
        kernel.children(poses, parents, matrices, out, from, ROWS);
        return clock.getAsLong() - start;
    }
}
