package dev.orrery.transform.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

class KernelTrialTest {
    /** A kernel that computes nothing, on a clock that ticks a microsecond for each reading and as told for each call. */
    private static final class Fake implements Kernel {
        final IntToLongFunction extraNanos;
        long now;
        long paused;
        int calls;

        Fake(IntToLongFunction extraNanos) {
            this.extraNanos = extraNanos;
        }

        long read() {
            return now += 1000;
        }

        boolean wins() {
            return new KernelTrial().isWonBy(this, this::read, nanos -> {
                paused += nanos;
                now += nanos;
            });
        }

        @Override
        public void roots(float[] poses, float[] out, int from, int to) {
            now += extraNanos.applyAsLong(calls++);
        }

        @Override
        public void children(float[] in, ParentColumn parents, MatrixRows[] above, float[] out, int from, int to) {}
    }

    @Test
    void aKernelWinsOnceItHasBecomeFaster() {
        Fake compiledLate = new Fake(call -> call < 500 ? 1_000_000 : -500);
        assertThat(compiledLate.wins()).isTrue();
        assertThat(compiledLate.calls).isGreaterThan(500);
    }

    @Test
    void aKernelThatIsFasterOnlyNowAndThenLosesAndTheTrialEnds() {
        Fake neverCompiled = new Fake(call -> call % 3 == 0 ? 1_000_000 : -500);
        assertThat(neverCompiled.wins()).isFalse();
        assertThat(neverCompiled.now - neverCompiled.paused)
                .as("time on a core")
                .isLessThan(4_000_000_000L);
    }

    @Test
    void aKernelStillWinsIfABusyCompilerTakesTenSecondsToReachIt() {
        Fake[] late = new Fake[1];
        late[0] = new Fake(call -> late[0].now < 10_000_000_000L ? 1_000_000 : -500);
        assertThat(late[0].wins()).isTrue();
    }

    @Test
    void passesStayScalarUntilTheOneTrialIsWon() {
        List<Consumer<Kernel>> trials = new ArrayList<>();
        ProvenKernel kernel = new ProvenKernel(trials::add);
        float[] poses = new float[1024 * Raw.POSE];
        float[] out = new float[1024 * Raw.MATRIX];
        for (int chunk = 0; chunk < 9000; chunk++) {
            assertThat(trials).hasSize(chunk < 8192 ? 0 : 1);
            kernel.roots(poses, out, 0, 1024);
        }
        Fake winner = new Fake(call -> 0);
        trials.get(0).accept(winner);
        kernel.roots(poses, out, 0, 1024);
        assertThat(winner.calls).isOne();
    }
}
