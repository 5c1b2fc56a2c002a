package dev.orrery.stress;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;

class VerdictTest {
    private static final String TEST = "dev.orrery.jobs.DequeStress.PopAgainstTwoSteals";
    private static final String ALLOWED = "2, 1, 0";

    @Test
    void aTestWithOnlyAllowedOutcomesPassesWithItsForksAddedUp() {
        Verdict verdict = judge(fork(TEST, Status.NORMAL, ALLOWED), fork(TEST, Status.NORMAL, ALLOWED));
        assertThat(verdict.passed()).isTrue();
        assertThat(verdict.outcomes()).containsEntry(ALLOWED, 2L);
    }

    @Test
    void aTestThatDidNotRunFailsThoughOthersRan() {
        assertThat(judge(fork("another", Status.NORMAL, ALLOWED)).toString()).contains("FAILED", "did not run");
    }

    @Test
    void aForkWithoutSamplesFailsItsTest() {
        assertThat(judge(fork(TEST, Status.NORMAL, ALLOWED), fork(TEST, Status.NORMAL))
                        .toString())
                .contains("FAILED", "no sample");
    }

    @Test
    void oneUnlistedOutcomeFailsItsTest() {
        assertThat(judge(fork(TEST, Status.NORMAL, ALLOWED, "2, 1, 2")).toString())
                .contains("FAILED", "forbidden state: 2, 1, 2");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NORMAL")
    void everyKindOfErrorFailsItsTest(Status error) {
        assertThat(judge(fork(TEST, Status.NORMAL, ALLOWED), fork(TEST, error)).toString())
                .contains("FAILED", error.name());
    }

    private static Verdict judge(TestResult... forks) {
        return Verdict.of(TEST, List.of(forks));
    }

    private static TestResult fork(String test, Status status, String... outcomes) {
        TestResult result = new TestResult(status) {
            private static final long serialVersionUID = 1;

            @Override
            public String getName() {
                return test;
            }
        };
        for (String outcome : outcomes) {
            result.addState(outcome, 1);
        }
        return result;
    }
}
