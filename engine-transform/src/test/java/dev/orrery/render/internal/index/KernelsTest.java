package dev.orrery.render.internal.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The loops that C2 vectorises against the code for one row. They run often enough to be compiled. */
class KernelsTest {
    private static final int ROWS = 512;
    private static final float[] ODD = {0, -0f, 1e-30f, -1e-30f, 1e30f, -3e38f, Float.NaN, Float.POSITIVE_INFINITY};

    private final Random random = new Random(1);
    private final float[] matrices = new float[ROWS * Block.MATRIX];
    private final LocalBoxes local = new LocalBoxes();
    private final Pool<BoxKernel> kernels = new Pool<>(ROWS, unused -> new BoxKernel(ROWS));

    private void invent(boolean turned) {
        for (int i = 0; i < matrices.length; i++) {
            int element = i % Block.MATRIX;
            matrices[i] = !turned && element < 9 && element % 4 != 0
                    ? ODD[random.nextInt(2)]
                    : random.nextInt(40) == 0 ? ODD[random.nextInt(ODD.length)] : random.nextFloat(-9, 9);
        }
        local.resize(ROWS);
        for (int row = 0; row < ROWS; row++) {
            float low = random.nextFloat(-3, 0);
            local.set(row, low, -1, 0, random.nextFloat(3), 1, row % 50 == 0 ? Float.MAX_VALUE : 0);
        }
    }

    private static FlatBlock block() {
        FlatBlock block = new FlatBlock();
        block.resize(ROWS);
        Arrays.fill(block.layers, 1);
        return block;
    }

    private static Object[] fields(Block b) {
        return new Object[] {b.x, b.y, b.z, b.halfX, b.halfY, b.halfZ, b.layers, b.mirrored};
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true", "true, true"})
    void aRunOfBoxesHasTheBitsOfItsRowsComputedAloneAndAllAreFinite(boolean turned, boolean alike) {
        CommonBox box = new CommonBox();
        for (int round = 0; round < 300; round++) {
            invent(turned);
            for (int row = 0; alike && row < ROWS; row++) {
                local.copyRow(row, local, round);
            }
            assertThat(box.adopt(local, ROWS)).isEqualTo(alike);
            FlatBlock together = block();
            FlatBlock alone = block();
            // Each run begins anew with the loop for unturned rows, which ends at the first that is mirrored.
            for (int from = 0, to; from < ROWS; from = to) {
                to = Math.min(ROWS, from + 1 + random.nextInt(from < 200 ? 3 : 400));
                boolean plain = true;
                for (int row = from; row < to; row++) {
                    BoxKernel.transformRows(matrices, local, null, alone, row, row + 1);
                    plain &= alone.mirrored[row] == 0 && alone.layers[row] == 1;
                }
                if (BoxKernel.transform(matrices, local, alike ? box : null, together, from, to, kernels) != plain) {
                    fail("Rows %d to %d are plain: %b", from, to, plain);
                }
            }

            assertThat(Arrays.deepEquals(fields(together), fields(alone))).isTrue();
            for (int field = 0; field < 6; field++) {
                assertThat(Affine.isFinite((float[]) fields(together)[field], 0, ROWS))
                        .isTrue();
            }
        }
    }

    @Test
    void aBlockIsCulledLikeItsRowsAloneAndItsHullSettlesNothingOtherwise() {
        Planes planes = new Planes();
        planes.layers = 1;
        long[] seen = new long[Block.wordsFor(ROWS)];
        int total = 0;
        for (int round = 0; round < 600; round++) {
            invent(true);
            FlatBlock block = block();
            BoxKernel.transform(matrices, local, null, block, 0, ROWS, kernels);
            block.noteLayers(0, ROWS);
            Arrays.setAll(block.present, word -> random.nextLong());
            block.presentCount = round % 2 == 0 ? 1 : ROWS;
            for (int plane = 0; plane < Planes.COUNT; plane++) {
                double y = plane % 2 == 0 ? 0 : random.nextGaussian();
                planes.set(plane, random.nextGaussian(), y, random.nextGaussian(), 4 * (plane - 5));
            }

            total += planes.select(block, Planes.ALL, new float[ROWS], seen, 0);

            Leaf leaf = new Leaf();
            Nodes hull = new Nodes();
            hull.plant(leaf);
            int faults = 0;
            for (int row = 0; row < ROWS; row++) {
                boolean expected = planes.sees(block, row);
                hull.fit(leaf);
                hull.include(leaf, block, row);
                int cutting = planes.cutting(hull, Nodes.ROOT, Planes.ALL);
                faults += Block.bit(seen, row) == (expected && block.isPresent(row)) ? 0 : 1;
                faults += cutting == (expected ? Planes.OUTSIDE : 0) ? 1 : 0;
            }
            assertThat(faults).isZero();
        }
        assertThat(total).isBetween(10_000, 600 * ROWS / 3);
    }

    @Test
    void theLargestBoxAtTheGreatestDistanceOverflowsNoTest() {
        FlatBlock block = block();
        block.x[0] = block.y[0] = block.z[0] = Float.MAX_VALUE * 0.49f;
        block.halfX[0] = block.halfY[0] = block.halfZ[0] = Float.MAX_VALUE;
        block.present[0] = block.presentCount = 1;
        Planes planes = new Planes();
        planes.layers = 1;
        planes.set(0, 1.99, 1.99, 1.99, 1e300);

        assertThat(planes.select(block, 1, new float[ROWS], new long[Block.wordsFor(ROWS)], 0))
                .isEqualTo(1);
    }
}
