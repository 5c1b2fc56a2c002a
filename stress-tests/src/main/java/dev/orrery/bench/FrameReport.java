package dev.orrery.bench;

import static dev.orrery.bench.EditComparisons.ARTEMIS;
import static dev.orrery.bench.EditComparisons.DOMINION;
import static dev.orrery.bench.EditComparisons.ORRERY;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.openjdk.jmh.results.IterationResult;

/** The sections of the report on whole frames and on edits. */
final class FrameReport {
    /** The speeds against hand-written JOML that each frame must reach, and aims for. */
    private static final Map<FrameScene, double[]> GOALS = Map.of(
            FrameScene.ROOM, new double[] {0.7, 1.3},
            FrameScene.GAME, new double[] {2, 4},
            FrameScene.CITY, new double[] {12, 40},
            FrameScene.SWARM, new double[] {3, 6});

    /** The frames that have a target without the vector module too. */
    static final List<FrameScene> ALSO_PLAIN = List.of(FrameScene.GAME, FrameScene.CITY);

    /** No flag, and two under which the JVM cannot compile the vector kernel. */
    private static final List<List<String>> COLD_FLAGS = List.of(
            List.of(),
            List.of("-XX:MaxVectorSize=8"),
            List.of("-XX:+UnlockExperimentalVMOptions", "-XX:-EnableVectorSupport"));

    private final Jmh jmh;

    FrameReport(Jmh jmh) {
        this.jmh = jmh;
    }

    /** Measures frames against their peer: the first ones with the vector module, and the others without. */
    String frames(List<FrameScene> withModule, List<FrameScene> without) {
        Targets targets = new Targets();
        Table times = new Table("Frame", ORRERY, FrameComparisons.JOML);
        withModule.forEach(scene -> frame(scene, true, targets, times));
        without.forEach(scene -> frame(scene, false, targets, times));
        return targets + "\n" + times;
    }

    private void frame(FrameScene scene, boolean module, Targets targets, Table times) {
        Map<String, Samples> found =
                jmh.manyRounds(FrameComparisons.name(scene), scene.equals(FrameScene.SWARM) ? 300 : 100, module);
        Samples ours = Objects.requireNonNull(found.get(ORRERY));
        Samples theirs = Objects.requireNonNull(found.get(FrameComparisons.JOML));
        String name = scene.name() + (module ? "" : ", without the vector module");
        String measure = name + ": speed against " + FrameComparisons.JOML;
        double[] goal = Objects.requireNonNull(GOALS.get(scene));
        if (module) {
            targets.atLeast(measure, theirs.over(ours), goal[0], goal[1]);
        } else if (ALSO_PLAIN.contains(scene)) {
            targets.atLeast(measure, theirs.over(ours), goal[0] * 8 / 10, goal[1]);
        } else {
            targets.report(measure, theirs.over(ours));
        }
        times.row(name, Samples.time(ours.median()), Samples.time(theirs.median()));
    }

    String parts(List<FrameScene> scenes) {
        Targets targets = new Targets();
        Table times =
                new Table("Frame", "Visible", "Tick", "Writes", "Commands", "Pass", "Bounds", "Culling", "Instances");
        for (FrameScene scene : scenes) {
            List<IterationResult> found = Jmh.iterations(
                    "parts of " + scene.name(),
                    Jmh.options(FramePartsBenchmark.class, "measure")
                            .param("scene", scene.name())
                            .warmupIterations(3)
                            .measurementIterations(jmh.quick ? 7 : 21));
            targets.atMost(
                    scene.name() + ": bytes of garbage a tick, all threads", Jmh.counter(found, "garbage"), 0, 0);
            List<Object> row = new ArrayList<>(List.of(
                    scene.name(), Samples.number(Jmh.counter(found, "visible").median())));
            addTimes(row, found, "tick", "writes", "commands", "pass", "bounds", "culling", "instances");
            times.row(row.toArray());
        }
        return targets + "\n" + times + "\nThe parts are summed over threads. Writes include recording the commands.\n";
    }

    private static void addTimes(List<Object> row, List<IterationResult> found, String... counters) {
        Stream.of(counters)
                .forEach(name -> row.add(Samples.time(Jmh.counter(found, name).median())));
    }

    String cold() {
        Targets targets = new Targets();
        Table times = new Table("First 100 ticks of game", "With the vector module", "Without");
        for (List<String> flags : COLD_FLAGS) {
            double[] with = new double[jmh.quick ? 3 : 9];
            double[] without = new double[with.length];
            for (int round = 0; round < with.length; round++) {
                with[round] = coldTicks(true, flags);
                without[round] = coldTicks(false, flags);
            }
            String name = flags.isEmpty() ? "A cold JVM" : "A cold JVM under " + flags.get(flags.size() - 1);
            targets.atMost(
                    name + ": time with the vector module over without",
                    new Samples(with).over(new Samples(without)),
                    1.25,
                    1);
            times.row(name, Samples.time(new Samples(with).median()), Samples.time(new Samples(without).median()));
        }
        return targets + "\n" + times;
    }

    private static double coldTicks(boolean module, List<String> flags) {
        return Jmh.iterations(
                        "a cold start",
                        Jmh.options(ColdFrameBenchmark.class, "ticks")
                                .jvmArgs(Jmh.jvm(module, flags))
                                .warmupIterations(0)
                                .measurementIterations(1))
                .get(0)
                .getPrimaryResult()
                .getScore();
    }

    String workers() {
        return pair("frame-workers", "15", "1", "game: time with 15 workers over that with one", 1.5, 1.1);
    }

    String still() {
        return pair(
                "frame-still",
                "200000",
                "2000",
                "One mover, a still camera: time with 200,000 visible over 2,000",
                2,
                1);
    }

    private String pair(String comparison, String over, String under, String measure, double must, double aim) {
        Map<String, Samples> found = jmh.manyRounds(comparison, 100, true);
        Samples first = Objects.requireNonNull(found.get(over));
        Samples second = Objects.requireNonNull(found.get(under));
        Targets targets = new Targets();
        targets.atMost(measure, first.over(second), must, aim);
        return targets + "\nA tick takes " + Samples.time(first.median()) + " against " + Samples.time(second.median())
                + ".\n";
    }

    String longTicks() {
        Table table = new Table("Ticks of city", "First", "Next 1,000: median", "p99", "worst");
        for (String event : LongTicksBenchmark.EVENTS) {
            List<IterationResult> found = Jmh.iterations(
                    "long ticks",
                    Jmh.options(LongTicksBenchmark.class, "measure")
                            .param("event", event)
                            .warmupIterations(jmh.quick ? 0 : 1)
                            .measurementIterations(jmh.quick ? 1 : 5));
            List<Object> row = new ArrayList<>(List.of(event));
            addTimes(row, found, "first", "median", "p99", "worst");
            table.row(row.toArray());
        }
        return table.toString();
    }

    String edits() {
        Map<String, Samples> found = jmh.manyRounds(EditComparisons.comparison().name(), 50, true);
        BiFunction<String, String, Samples> each = (edit, who) ->
                Objects.requireNonNull(found.get(edit + "/" + who)).times(1.0 / EditComparisons.BATCH);
        BiFunction<String, String, Samples> over =
                (edit, peer) -> each.apply(edit, ORRERY).over(each.apply(edit, peer));
        Targets targets = new Targets();
        String write = EditComparisons.WRITE;
        String replace = EditComparisons.REPLACE;
        String tag = EditComparisons.TAG;
        targets.atMost(write + ": time over Dominion's", over.apply(write, DOMINION), 1, 0.5);
        targets.atMost(replace + ": time over artemis-odb's", over.apply(replace, ARTEMIS), 1, 0.5);
        // The aim is the time of artemis-odb.
        double aim = each.apply(tag, ARTEMIS).over(each.apply(tag, DOMINION)).median();
        targets.atMost(tag + ": time over Dominion's", over.apply(tag, DOMINION), 1, Math.round(aim * 100) / 100.0);
        Table times = new Table("Each edit", ORRERY, ARTEMIS, DOMINION);
        for (String edit : EditComparisons.SHARED_EDITS) {
            List<Object> row = new ArrayList<>(List.of(edit));
            EditComparisons.EDITORS.forEach(
                    who -> row.add(Samples.time(each.apply(edit, who).median())));
            times.row(row.toArray());
        }
        String reparent = EditComparisons.REPARENT;
        times.row(reparent, Samples.time(each.apply(reparent, ORRERY).median()), "", "");
        return targets + "\n" + times;
    }
}
