package dev.orrery.stress;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.TestResult;

/**
 * What became of one jcstress test, over all its forks.
 *
 * @param outcomes how often each outcome was seen
 * @param faults why the test failed; empty if it passed
 */
record Verdict(String test, Map<String, Long> outcomes, List<String> faults) {
    /** Judges a test by those of the results that are its own. */
    static Verdict of(String test, Collection<TestResult> results) {
        Map<String, Long> outcomes = new TreeMap<>();
        List<String> faults = new ArrayList<>();
        for (TestResult fork : results) {
            if (!fork.getName().equals(test)) {
                continue;
            }
            fork.getStateKeys().forEach(outcome -> outcomes.merge(outcome, fork.getCount(outcome), Long::sum));
            if (fork.status() != Status.NORMAL) {
                faults.add("It ended in an error: " + fork.status() + ".");
            } else if (fork.getTotalCount() == 0) {
                faults.add("A fork of it took no sample.");
            } else {
                faults.addAll(fork.grading().failureMessages);
            }
        }
        if (outcomes.isEmpty() && faults.isEmpty()) {
            faults.add("It did not run. jcstress needs a core for each actor, and a JVM that takes the given flags.");
        }
        return new Verdict(test, outcomes, faults.stream().distinct().toList());
    }

    boolean passed() {
        return faults.isEmpty();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(passed() ? "passed  " : "FAILED  ").append(test);
        outcomes.forEach((outcome, count) -> text.append(String.format("%n    %,13d  %s", count, outcome)));
        faults.forEach(fault -> text.append(String.format("%n    %s", fault)));
        return text.toString();
    }
}
