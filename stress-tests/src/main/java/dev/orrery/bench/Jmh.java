package dev.orrery.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs benchmarks in JVMs of their own, and returns their iterations. */
final class Jmh {
    /** The peers' million nodes take 2 GB, and ten million entities 1.5 GB. */
    private static final List<String> JVM = List.of("-Xms4g", "-Xmx4g", "-XX:+UseG1GC");

    private static final Path LOG = Path.of("stress-tests", "target", "jmh.log");

    final boolean quick;

    private final Map<String, Map<String, Samples>> done = new HashMap<>();

    Jmh(boolean quick) {
        this.quick = quick;
    }

    /** Returns the nanoseconds for each call of each case, running the comparison if it has not run yet. */
    Map<String, Samples> compare(String name) {
        return done.computeIfAbsent(name, unused -> run(Comparison.named(name)));
    }

    Samples time(String comparison, String name) {
        return Objects.requireNonNull(compare(comparison).get(name), name);
    }

    /** Runs a comparison of few cases in many rounds, with turns of this length. */
    Map<String, Samples> manyRounds(String name, int turnMillis, boolean vectorModule) {
        return run(Comparison.named(name), vectorModule, quick ? 1 : 3, turnMillis, 4, quick ? 11 : 15);
    }

    private Map<String, Samples> run(Comparison comparison) {
        // The motions are many, and have no target that a further digit would decide.
        boolean motions = comparison.name().startsWith("motion-");
        return run(
                comparison,
                true,
                quick ? 1 : motions ? 2 : 3,
                motions ? 50 : 100,
                comparison.name().startsWith("pass-") || motions ? 1 : quick ? 2 : 5,
                quick && motions ? 2 : motions || quick ? 3 : 4);
    }

    private static Map<String, Samples> run(
            Comparison comparison, boolean vectorModule, int forks, int turnMillis, int warmRounds, int timedRounds) {
        int cases = comparison.cases().size();
        TimeValue turn = TimeValue.milliseconds(turnMillis);
        List<IterationResult> turns = iterations(
                comparison.name(),
                options(TurnsBenchmark.class, comparison.prepared() ? "prepared" : "plain")
                        .param("comparison", comparison.name())
                        .jvmArgs(jvm(vectorModule, List.of()))
                        .forks(forks)
                        .warmupTime(turn)
                        .measurementTime(turn)
                        .warmupIterations(cases * warmRounds)
                        .measurementIterations(cases * timedRounds));
        Map<String, Samples> samples = new LinkedHashMap<>();
        for (int i = 0; i < cases; i++) {
            double[] rounds = new double[turns.size() / cases];
            int offset = i;
            Arrays.setAll(
                    rounds,
                    round ->
                            turns.get(round * cases + offset).getPrimaryResult().getScore());
            samples.put(comparison.cases().get(i), new Samples(rounds));
        }
        return samples;
    }

    /** Returns the arguments of a benchmark's JVM. */
    static String[] jvm(boolean vectorModule, List<String> flags) {
        List<String> arguments = new ArrayList<>(JVM);
        arguments.addAll(flags);
        if (vectorModule) {
            arguments.add("--add-modules=jdk.incubator.vector");
        }
        return arguments.toArray(String[]::new);
    }

    static ChainedOptionsBuilder options(Class<?> benchmark, String method) {
        return new OptionsBuilder()
                .include(benchmark.getName() + "." + method + "$")
                .forks(1)
                .jvmArgs(jvm(true, List.of()))
                .shouldFailOnError(true)
                .output(LOG.toString());
    }

    @SuppressWarnings("SystemOut")
    static List<IterationResult> iterations(String what, ChainedOptionsBuilder options) {
        System.err.println("Measuring " + what);
        try {
            List<IterationResult> iterations = new ArrayList<>();
            for (RunResult run : new Runner(options.build()).run()) {
                for (BenchmarkResult fork : run.getBenchmarkResults()) {
                    iterations.addAll(fork.getIterationResults());
                }
            }
            return iterations;
        } catch (RunnerException e) {
            throw new IllegalStateException("Measuring " + what + " failed. See " + LOG + ".", e);
        }
    }

    /** Returns one of a benchmark's own counters. */
    static Samples counter(List<IterationResult> iterations, String name) {
        return new Samples(iterations.stream()
                .mapToDouble(iteration -> Objects.requireNonNull(
                                iteration.getSecondaryResults().get(name), name)
                        .getScore())
                .toArray());
    }
}
