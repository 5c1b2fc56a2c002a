package dev.orrery.stress;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import org.openjdk.jcstress.JCStress;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;

/**
 * Runs jcstress with the given options, and succeeds only if every selected test ran and passed. jcstress alone also
 * succeeds when it drops a test that has more actors than there are cores, or one that no longer links.
 */
public final class StressRunner {
    private static final Duration FORK_ALLOWANCE = Duration.ofSeconds(90);

    private StressRunner() {}

    /** Exits with 0 if all passed, 1 if a test did not, and 2 for bad options. */
    public static void main(String[] arguments) throws Exception {
        System.exit(run(arguments));
    }

    private static int run(String[] arguments) throws Exception {
        Options options = new Options(arguments);
        if (!options.parse()) {
            return 2;
        }
        JCStress jcstress = new JCStress(options);
        Set<String> tests = jcstress.getTests();
        if (tests.isEmpty()) {
            System.err.println("No test matches '" + options.getTestFilter() + "'. List the tests with -l.");
            return 2;
        }
        if (options.shouldList()) {
            tests.forEach(System.out::println);
            return 0;
        }
        endForksAfter(FORK_ALLOWANCE.plusMillis(2L * options.getIterations() * options.getTime()));
        boolean objected = false;
        try {
            jcstress.run();
        } catch (AssertionError failures) {
            objected = true;
            System.out.println(failures.getMessage());
        }
        Collection<TestResult> results = read(options.getResultFile());
        List<Verdict> verdicts =
                tests.stream().map(test -> Verdict.of(test, results)).toList();
        verdicts.forEach(System.out::println);
        long passed = verdicts.stream().filter(Verdict::passed).count();
        System.out.println(passed + " of " + tests.size() + " stress tests passed.");
        return objected || passed < tests.size() ? 1 : 0;
    }

    private static Collection<TestResult> read(String file) throws IOException, ClassNotFoundException {
        InProcessCollector results = new InProcessCollector();
        if (Files.exists(Path.of(file))) {
            DiskReadCollector reader = new DiskReadCollector(file, results);
            try {
                reader.dump();
            } finally {
                reader.close();
            }
        }
        return results.getTestResults();
    }

    /** jcstress sets no time limit on a fork's trial runs. A fork that is ended here counts as an error. */
    private static void endForksAfter(Duration limit) {
        Map<ProcessHandle, Instant> deadlines = new HashMap<>();
        TimerTask check = new TimerTask() {
            @Override
            public void run() {
                Instant now = Instant.now();
                ProcessHandle.current().children().forEach(fork -> {
                    if (now.isAfter(deadlines.computeIfAbsent(fork, unused -> now.plus(limit)))) {
                        System.out.println("A fork hung for " + limit.toSeconds() + " s, and is being ended.");
                        fork.destroyForcibly();
                    }
                });
            }
        };
        new Timer("fork-watchdog", true).schedule(check, 0, 5_000);
    }
}
