package dev.orrery.transform.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KernelTest {
    private static final int ROWS = 16;
    private static final int FLOATS = Raw.MATRIX;
    private static final float UNTOUCHED = 12_345;
    private static final float[] ODD = {0, -0f, 1, -1, Float.MIN_VALUE, 1e-20f, 0x1p50f, Float.MAX_VALUE};

    private final Random random = new Random(3);
    private final float[] poses = new float[(ROWS - 1) * Raw.POSE + Kernel.WIDEST];
    private final MatrixRows[] matrices = {column(), column()};
    private final ParentColumn parents = new ParentColumn();

    private static MatrixRows column() {
        MatrixRows column = new MatrixRows();
        column.resize(ROWS);
        return column;
    }

    private void shuffle() {
        for (float[] values : new float[][] {poses, matrices[0].values, matrices[1].values}) {
            for (int i = 0; i < values.length; i++) {
                values[i] = random.nextInt(12) == 0 ? ODD[random.nextInt(ODD.length)] : random.nextFloat(-2, 2);
            }
        }
        parents.resize(ROWS);
        for (int row = 0; row < ROWS; row++) {
            parents.locate(row, random.nextInt(matrices.length), random.nextInt(ROWS));
        }
    }

    private float[] run(Kernel kernel, boolean roots, int from, int to) {
        float[] out = column().values;
        Arrays.fill(out, UNTOUCHED);
        if (roots) {
            kernel.roots(poses, out, from, to);
        } else {
            kernel.children(poses, parents, matrices, out, from, to);
        }
        return out;
    }

    /** Both vector kernels, whichever this JVM would choose: the JDK emulates vectors that the processor lacks. */
    static Stream<Kernel> vectorKernels() {
        return Stream.of(new VectorKernel(), new WideVectorKernel());
    }

    static Stream<Kernel> kernels() {
        return Stream.concat(Stream.of(ScalarKernel.INSTANCE), vectorKernels());
    }

    /** The rounds are enough for a vector kernel to be compiled part of the way through. */
    @ParameterizedTest
    @MethodSource("vectorKernels")
    void allKernelsGiveTheSameBitsForZerosDenormalsAndOverflowToo(Kernel vector) {
        for (int round = 0; round < 20_000; round++) {
            shuffle();
            boolean roots = round % 4 == 0;
            assertThat(run(vector, roots, 0, ROWS)).isEqualTo(run(ScalarKernel.INSTANCE, roots, 0, ROWS));
        }
    }

    @ParameterizedTest
    @MethodSource("vectorKernels")
    void allKernelsGiveTheSameBitsWhereParentsAreEarlierRowsOfTheSameRun(Kernel vector) {
        for (int round = 0; round < 2000; round++) {
            shuffle();
            int from = 1 + random.nextInt(ROWS - 1);
            for (int row = from; row < ROWS; row++) {
                parents.locate(
                        row, random.nextInt(4) == 0 ? 1 : 0, random.nextBoolean() ? row - 1 : random.nextInt(row));
            }
            float[] before = matrices[0].values.clone();
            vector.children(poses, parents, matrices, matrices[0].values, from, ROWS);
            float[] byVectors = matrices[0].values;
            matrices[0].values = before;
            ScalarKernel.INSTANCE.children(poses, parents, matrices, before, from, ROWS);
            assertThat(byVectors).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void aKernelWritesItsRowsAndLeavesTheirNeighboursAlone(Kernel kernel) {
        shuffle();
        for (boolean roots : new boolean[] {true, false}) {
            float[] all = run(kernel, roots, 0, ROWS);
            assertThat(Arrays.copyOf(all, ROWS * FLOATS)).doesNotContain(UNTOUCHED);
            for (int from = 0; from <= ROWS; from++) {
                for (int to = from; to <= ROWS; to++) {
                    float[] expected = new float[all.length];
                    Arrays.fill(expected, UNTOUCHED);
                    System.arraycopy(all, from * FLOATS, expected, from * FLOATS, (to - from) * FLOATS);
                    assertThat(run(kernel, roots, from, to)).isEqualTo(expected);
                }
            }
        }
    }
}
