package dev.orrery.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a JVM of its own, so that no other test's classes or compiled code count. */
class FootprintTest {
    private static List<String> runFrames(String option, int workers) throws Exception {
        return ChildJvm.run(List.of(option), SteadyFrames.class, Integer.toString(workers));
    }

    /** In the interpreter, no escape analysis hides an allocation, and no deoptimisation adds one. */
    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aScopesSteadyStateAllocatesNothingOnAnyThreadAndALastingHandleLittle(int workers) throws Exception {
        List<String> lines = runFrames("-Xint", workers);
        assertThat(lines).contains("scope: 0 bytes for 64000 items");
        assertThat(Integer.parseInt(lines.get(lines.size() - 1).replace("lasting: ", "")))
                .isBetween(16, 128);
    }

    @Test
    void noClassThatUsesUnsafeIsLoadedAndNoEventOfTheFlightRecorder() throws Exception {
        List<String> lines = runFrames("-Xlog:class+load", 1);
        assertThat(lines).anyMatch(line -> line.contains(" org.jctools.queues.atomic."));
        assertThat(lines).noneMatch(line -> line.contains(" jdk.jfr.Event ") || line.contains(" jdk.jfr.internal."));
        assertThat(lines)
                .filteredOn(line -> line.contains(" org.jctools.util.Unsafe") || line.contains(" sun.misc.Unsafe "))
                .isEmpty();
    }
}
